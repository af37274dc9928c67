"""Finished games as PGN."""

import io
import subprocess
from dataclasses import replace
from datetime import UTC, datetime

import chess.pgn
import pytest

from tablehall import Outcome, Period, Record, Step, TimeControl
from tests.games.chess.boards import CHESS
from tests.lab.programs import require

FORMAT = CHESS.configure([])
MATE = Record(
    table="k3x9",
    number=2,
    site="example.org",
    started=datetime(2026, 3, 1, 18, 30, tzinfo=UTC),
    players=("ana@example.net", "bo@example.org"),
    format=FORMAT,
    setup=FORMAT.options,
    steps=(Step(0, "f2f3", 600), Step(1, "e7e5", 599.96), Step(0, "g2g4", 61.27), Step(1, "d8h4", 590)),
    outcome=Outcome((0, 1), "checkmate"),
)
FLAGGED = replace(MATE, steps=(Step(0, "e2e4"), Step(1, "flag", 0)), outcome=Outcome((1, 0), "timeout"))
ABORTED = replace(MATE, steps=(), outcome=Outcome((), "abort"))
ABANDONED = replace(FLAGGED, outcome=Outcome((1, 0), "abandonment"))
CLAIMED = replace(
    MATE,
    setup={"fen": "7k/8/6K1/8/8/8/8/R7 b - - 98 90", "chess960": False},
    steps=(Step(1, "h8g8", 9), Step(0, "claim a1a2", 8)),
    outcome=Outcome((0.5, 0.5), "the fifty-move rule"),
)
ORDINARY_960 = replace(MATE, setup={"fen": chess.STARTING_FEN, "chess960": True})
INNER_ROOK = replace(
    FLAGGED,
    setup={"fen": "k7/8/8/8/8/8/8/1K2R2R b E - 0 1", "chess960": True},
    steps=(Step(1, "a8a7"), Step(0, "b1e1")),
)
ODD_NAMES = replace(MATE, players=('a"]\n[Result "1-0', "zoë\\"))
SHUFFLED = replace(
    FLAGGED, setup={"fen": "1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1", "chess960": True}, steps=(Step(0, "g1h1"),)
)
RECORDS = (MATE, FLAGGED, ABORTED, ABANDONED, CLAIMED, ODD_NAMES, SHUFFLED, ORDINARY_960, INNER_ROOK)


def tags(record):
    return chess.pgn.read_headers(io.StringIO(CHESS.export(record)))


def test_a_game_has_its_tags_moves_and_clocks_and_ends_with_a_blank_line():
    assert CHESS.export(MATE) == (
        '[Event "Chess at table k3x9"]\n[Site "example.org"]\n[Date "2026.03.01"]\n[Round "2"]\n'
        '[White "ana@example.net"]\n[Black "bo@example.org"]\n[Result "0-1"]\n'
        '[UTCDate "2026.03.01"]\n[UTCTime "18:30:00"]\n[TimeControl "600+5"]\n[Termination "normal"]\n\n'
        "1. f3 { [%clk 0:10:00] } 1... e5 { [%clk 0:10:00] } 2. g4 { [%clk 0:01:01.3] }\n"
        "2... Qh4# { [%clk 0:09:50] } 0-1\n\n"
    )


def test_the_tags_say_how_a_game_ended():
    assert (tags(FLAGGED)["Result"], tags(FLAGGED)["Termination"]) == ("1-0", "time forfeit")
    assert (tags(ABORTED)["Result"], tags(ABORTED)["Termination"]) == ("*", "abandoned")
    assert (tags(ABANDONED)["Result"], tags(ABANDONED)["Termination"]) == ("1-0", "abandoned")


@pytest.mark.parametrize(
    ("clock", "control", "delay"),
    [
        (None, "-", None),
        (TimeControl(15.0), "15+0", None),
        (TimeControl(300, delay=5), "300+0", "5"),
        (TimeControl(5400, 30, second=Period(40, 1800, 30)), "40/5400+30:1800+30", None),
        (TimeControl(7200, delay=5, second=Period(40, 1800)), "40/7200:1800", "5"),
        (TimeControl(delay=14 * 86400), "1/1209600", None),
    ],
)
def test_every_kind_of_clock_is_written(clock, control, delay):
    written = tags(replace(MATE, format=replace(FORMAT, clock=clock)))
    assert (written["TimeControl"], written.get("Delay")) == (control, delay)


def test_a_name_stays_inside_its_tag():
    assert '\n[White "a\\"] [Result \\"1-0"]\n[Black "zoë\\\\"]\n[Result "0-1"]\n' in CHESS.export(ODD_NAMES)


def test_another_starting_position_is_recorded():
    assert (tags(SHUFFLED)["Variant"], tags(SHUFFLED)["FEN"]) == ("Chess960", SHUFFLED.setup["fen"])


def test_chess960_names_its_position_even_when_it_is_the_ordinary_one():
    assert (tags(ORDINARY_960)["SetUp"], tags(ORDINARY_960)["FEN"]) == ("1", chess.STARTING_FEN)


def test_black_may_move_first_and_an_announced_move_is_written():
    assert CHESS.export(CLAIMED).endswith("90... Kg8 { [%clk 0:00:09] } 91. Ra2 { [%clk 0:00:08] } 1/2-1/2\n\n")


def test_a_bare_claim_writes_no_move():
    assert CHESS.export(replace(CLAIMED, steps=(Step(1, "claim", 9),))).endswith("\n\n1/2-1/2\n\n")


def test_the_referee_reads_every_export():
    verdicts = CHESS.referee(io.StringIO("".join(map(CHESS.export, RECORDS))))
    assert [(verdict.data["plies"], verdict.data.get("error")) for verdict in verdicts] == [
        (sum(step.action != "flag" for step in record.steps), None) for record in RECORDS
    ]


def test_pgn_extract_reads_joined_exports_without_complaint():
    program = require("pgn-extract", "/usr/games")
    games = "".join(map(CHESS.export, RECORDS))
    run = subprocess.run([program, "-s"], input=games, capture_output=True, encoding="utf-8", check=True)
    assert run.stderr == ""
    assert run.stdout.count("[Event ") == len(RECORDS)
