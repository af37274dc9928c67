"""The `tablehall review` command. It reads files as `replay` does, whose tests cover their encodings and archives."""

import io
import json

import chess.pgn
import pytest
import typer

from games.chess import uci
from tablehall._failure import UsageError
from tablehall._review import review
from tests.lab.programs import require

MATE = '[White "Zoë \\"Z\\""]\n[Black "Bo"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
MARKED = "1. f3!! {[%eval 9.0]} e5?? $4 (1... d5) 2. g4 $1 {Brilliant} Qh4# 0-1\n\n"
BLACK_BLUNDERS = '[FEN "r5k1/5ppp/8/8/8/8/5PPP/2R3K1 b - - 0 30"]\n\n30... Ra1 31. h3 1/2-1/2\n\n'
CASTLES_TO_MATE = '[Variant "Chess960"]\n[FEN "2rkr3/2p1p3/8/8/8/8/8/1RK5 w B - 0 1"]\n\n1. O-O-O# 1-0\n\n'


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, **options):
        (tmp_path / "games.pgn").write_text(text, "utf-8")
        with pytest.raises(typer.Exit) as ended:
            review([tmp_path / "games.pgn"], **options)
        return ended.value.exit_code, *capsys.readouterr()

    return run


@pytest.fixture
def stockfish():
    require("stockfish", "/usr/games")


def test_a_game_gets_the_same_review_whatever_its_own_marks_and_the_games_before_it(run, stockfish):
    status, out, _ = run(MATE + MARKED, as_json=True)
    plain, marked = map(json.loads, out.splitlines())
    assert (status, plain["game"], plain["judgements"][1:]) == (0, 1, [None, "blunder", None])
    assert plain["accuracy"][0] < plain["accuracy"][1]
    assert marked == plain | {"game": 2}


def test_a_game_without_a_review_says_why_and_the_rest_go_on(run, stockfish):
    faulty = '[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. @e4 *\n\n[Variant "Shogi"]\n\n*\n\n1. e4 Ke7 *\n\n'
    status, out, _ = run(faulty + MATE)
    variant, unknown, illegal, heading, *_, moment = out.splitlines()
    assert status == 1
    assert variant == "Game 1: crazyhouse has no review, since Stockfish plays only chess and Chess960."
    assert unknown == 'Game 2: the variant "Shogi" is not one that is played here.'
    assert illegal.startswith("Game 3: move 1... Ke7: ")
    assert heading == 'Game 4, Zoë "Z" - Bo'
    assert moment.startswith("  With 2. g4??, White allowed mate in 1.")


def test_moves_after_an_automatic_draw_have_no_judgement(run, stockfish):
    answer = json.loads(run('[FEN "4k3/8/8/8/8/8/4p3/4K3 w - - 0 1"]\n\n1. Kxe2 Ke7 2. Ke3 *', as_json=True)[1])
    assert (answer["judgements"], answer["accuracy"]) == ([None] * 3, [100, None])


def test_the_export_has_each_game_s_tags_start_and_result_with_our_marks_alone(run, stockfish, tmp_path):
    assert run(MATE + BLACK_BLUNDERS + CASTLES_TO_MATE + MARKED, export=tmp_path / "out.pgn")[0] == 0
    text = io.StringIO(written := (tmp_path / "out.pgn").read_text("utf-8"))
    mate, set_up, shuffled, marked = games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert [(game.errors, game.headers["Result"]) for game in games] == [
        ([], result) for result in ("0-1", "1/2-1/2", "1-0", "0-1")
    ]
    assert '[White "Zoë \\"Z\\""]' in written
    assert "Brilliant" not in written
    assert [node.nags for node in marked.mainline()] == [node.nags for node in mate.mainline()]
    assert (set_up.next().ply(), set_up.next().nags) == (60, {chess.pgn.NAG_BLUNDER})
    assert shuffled.board().chess960
    assert shuffled.end().board().is_checkmate()


def test_the_export_never_overwrites_a_file(run, tmp_path):
    with pytest.raises(UsageError, match="exists already"):
        run(MATE, export=tmp_path / "games.pgn")
    assert (tmp_path / "games.pgn").read_text("utf-8") == MATE


def test_without_stockfish_it_says_how_to_get_it_and_leaves_no_file(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(uci, "_usual_folders", lambda: str(tmp_path))
    status, out, err = run(MATE, export=tmp_path / "out.pgn")
    assert (status, out) == (1, "")
    assert "needs Stockfish" in err
    assert "apt install stockfish" in err
    assert not (tmp_path / "out.pgn").exists()
