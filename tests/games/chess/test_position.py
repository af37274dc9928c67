"""How games of chess end, and what their views and news say."""

import pytest

from tablehall import Outcome
from tests.games.chess.boards import CHESS, NAMES, START, after

DRAW = (0.5, 0.5)
THERE_AND_BACK = "Nf3 Nf6 Ng1 Ng8 "


@pytest.mark.parametrize(
    ("fen", "moves", "scores", "reason", "result"),
    [
        (START, "f3 e5 g4 Qh4", (0, 1), "checkmate", "0-1"),
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6", DRAW, "stalemate", "1/2-1/2"),
        ("7k/5Kp1/8/8/8/8/2B5/2B5 w - - 0 1", "Bb2", DRAW, "stalemate", "1/2-1/2"),  # The pawn is pinned.
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "Kxa2", DRAW, "insufficient material", "1/2-1/2"),
        (START, THERE_AND_BACK * 4, DRAW, "fivefold repetition", "1/2-1/2"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra2", DRAW, "the 75-move rule", "1/2-1/2"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra8", (1, 0), "checkmate", "1-0"),
    ],
)
def test_the_rules_end_a_game_by_themselves(fen, moves, scores, reason, result):
    position = after(moves, fen)
    assert position.outcome == Outcome(scores, reason)
    assert position.turn == ()
    assert position.view(None)["result"] == result


def test_draws_that_need_a_claim_do_not_end_a_game():
    assert after(THERE_AND_BACK * 3).outcome is None
    assert after("Ra2", "7k/8/6K1/8/8/8/8/R7 w - - 148 90").outcome is None


def test_a_position_with_other_castling_rights_is_not_a_repetition():
    fen, rooks = "r3k3/8/8/8/8/8/8/R3K3 w Qq - 0 1", "Rb1 Rb8 Ra1 Ra8 "
    assert after(rooks * 4, fen).outcome is None
    assert after(rooks * 4 + "Rb1 Rb8", fen).outcome.reason == "fivefold repetition"


def test_an_en_passant_square_counts_in_repetitions_only_if_the_capture_is_legal():
    moves = "e4 " + "Kb4 Kg1 Ka4 Kh1 " * 4
    assert after(moves, "8/8/8/8/k2p3R/8/4P3/7K w - - 0 1").outcome.reason == "fivefold repetition"
    assert after(moves, "8/8/8/8/k2p4/7R/4P3/7K w - - 0 1").outcome is None


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        (START, Outcome((0, 1), "timeout")),
        ("7k/8/8/8/8/8/P7/K7 w - - 0 1", Outcome(DRAW, "timeout, as Black has too little material to checkmate")),
        ("7k/8/8/8/8/8/8/KR4b1 w - - 0 1", Outcome(DRAW, "timeout, as Black has too little material to checkmate")),
        ("6bk/8/8/8/8/8/7P/K7 w - - 0 1", Outcome((0, 1), "timeout")),
        ("7k/7p/8/8/8/8/8/K7 b - - 0 1", Outcome(DRAW, "timeout, as White has too little material to checkmate")),
    ],
)
def test_a_fallen_flag_loses_only_if_the_opponent_could_mate(fen, outcome):
    position = after(fen=fen)
    (seat,) = position.turn
    position.apply(seat, position.timeout(seat))
    assert position.outcome == outcome
    assert position.news(NAMES) == [f"{NAMES[seat]} ran out of time."]


@pytest.mark.parametrize(("scores", "result"), [((1, 0), "1-0"), ((0, 1), "0-1"), (DRAW, "1/2-1/2"), ((), "*")])
def test_turn_and_result_follow_an_outcome_that_the_arbiter_sets(scores, result):
    position = after("e4")
    position.outcome = Outcome(scores, "the arbiter")
    assert position.turn == ()
    assert position.view(0)["result"] == result


def test_a_view_holds_the_position_the_last_move_and_check():
    assert after("e4 f5 Qh5").view(1) == {
        "fen": "rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2",
        "result": "*",
        "last": "d1h5",
        "check": True,
    }
    assert CHESS.legal(after("e4 f5 Qh5").view(1)) == ["g7g6"]


def test_news_gives_the_colours_and_then_each_move():
    assert after().news(NAMES) == ["Ana has White and Bo has Black."]
    assert after("e4").news(NAMES) == ["Ana played 1. e4"]
    assert after("f3 e5 g4 d8h4").news(NAMES) == ["Bo played 2... Qh4#"]


@pytest.mark.parametrize(
    ("fen", "seat", "helpless"),
    [
        ("8/8/4k3/8/8/3Q4/4K3/8 w - - 0 60", 0, "Black"),
        ("8/8/4k3/8/8/3Q4/4K3/8 w - - 0 60", 1, None),
        ("8/8/4k2q/8/8/8/4K3/N7 w - - 0 60", 1, "White"),
        ("8/7p/4k3/8/8/8/4K3/N7 w - - 0 60", 1, None),  # Black's own pawn could shut the king in.
        (START, 0, None),
    ],
)
def test_resigning_to_a_side_that_cannot_mate_is_a_draw(fen, seat, helpless):
    position = after("", fen)
    drawn = helpless and Outcome(DRAW, f"resignation, as {helpless} has too little material to checkmate")
    assert (position.resignation(seat), position.outcome) == (drawn, None)
