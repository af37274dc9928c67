"""Stockfish's review of a game that the hall has stored, and the PGN with its marks."""

import io
from dataclasses import replace
from datetime import UTC, datetime

import chess.pgn
import pytest

from games.chess import uci
from games.chess.review import engine
from tablehall import Failure, Outcome, Record, Refusal, Step, TimeControl
from tests.games.chess.boards import CHESS, NAMES, START
from tests.lab.programs import require

MATED = "f2f3 e7e5 g2g4 d8h4"


def record(actions, options=""):
    format = replace(CHESS.configure(options.split()), clock=TimeControl(300))
    steps = tuple(Step(index % 2, action, 290.0) for index, action in enumerate(actions.split()))
    started, setup = datetime(2026, 1, 1, tzinfo=UTC), {"fen": START} | format.options
    return Record("t1", 1, "example.org", started, NAMES, format, setup, steps, Outcome((0, 1), "checkmate"))


def test_a_stored_game_is_reviewed_and_exported_with_its_marks_and_clocks():
    require("stockfish", "/usr/games")
    review = CHESS.review(record(MATED))
    assert [ply["eval"] for ply in review["plies"][2:]] == [{"mate": -1, "chances": -1}, {"mate": 0, "chances": -1}]
    assert review["accuracy"][0] < 50 < 90 < review["accuracy"][1]
    assert CHESS.write_review(review, NAMES)[-1].startswith("With 2. g4??, Ana allowed mate in 1. Better was 2. ")

    game = chess.pgn.read_game(io.StringIO(CHESS.export_review(record(MATED), review)))
    *_, blunder, mate = game.mainline()
    assert (game.errors, game.headers["White"], game.headers["WhiteAccuracy"]) == (
        [],
        "Ana",
        str(review["accuracy"][0]),
    )
    assert (blunder.nags, blunder.eval().white().mate(), blunder.clock()) == ({chess.pgn.NAG_BLUNDER}, -1, 290)
    assert blunder.parent.variations[1].move.uci() == review["plies"][2]["better"]["moves"][0]
    assert not mate.nags


def test_a_flag_is_no_ply():
    require("stockfish", "/usr/games")
    assert [ply["san"] for ply in CHESS.review(record("e2e4 flag"))["plies"]] == ["e4"]


def test_a_variant_has_no_review():
    assert CHESS.reviewable(CHESS.configure(["960"]))
    assert not CHESS.reviewable(CHESS.configure(["atomic"]))
    with pytest.raises(Refusal) as refused:
        CHESS.review(record("e2e4", "atomic"))
    assert refused.value.condition == "not-found"


def test_without_stockfish_a_review_is_unavailable(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(uci, "_usual_folders", lambda: str(tmp_path))
    with pytest.raises(Refusal, match="apt install stockfish") as refused:
        CHESS.review(record(MATED))
    assert refused.value.condition == "unavailable"


@pytest.mark.parametrize(
    ("search", "why"), [("exit 3", "died"), ("echo bestmove e2e4", "no evaluation"), (":", "did not answer")]
)
def test_an_engine_that_fails_is_a_failure_and_never_a_review(tmp_path, monkeypatch, search, why):
    answers = f"uci) echo uciok;; isready) echo readyok;; go*) {search};;"
    (program := tmp_path / "stockfish").write_text(f"#!/bin/sh\nwhile read line; do case $line in {answers} esac; done")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    if why == "did not answer":
        monkeypatch.setattr(engine, "SEARCH_SECONDS", 0.05)
    with pytest.raises(Failure, match=why):
        CHESS.review(record(""))
