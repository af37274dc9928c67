"""A game's review and its lines for chat, from evaluations that the test lays down."""

import chess
import pytest
from chess.engine import Cp, Mate, PovScore

from games.chess.review import analysis
from games.chess.review.engine import Line
from tests.games.chess.boards import CHESS, NAMES
from tests.pseudo_language import english_in, in_pseudo

GAME = "e4 e5 Nf3 Nc6 Bb5 d6 d4 Bd7 Nc3 Nf6"


class Scripted:
    """Scores each position by its ply, from White's side. Its line is one move long: the first legal one by name."""

    name = "Scripted"

    def __init__(self, scores):
        self.scores, self.nodes = [Cp(score) if isinstance(score, int) else score for score in scores], 0

    def forget(self):
        pass

    def lines(self, board, nodes, count=1):
        self.nodes += nodes
        score = self.scores[min(board.ply(), len(self.scores) - 1)]
        return [Line(PovScore(score, chess.WHITE), [move]) for move in sorted(board.legal_moves, key=str)[:count]]


def moves_of(game):
    return list(map(chess.Board().push_san, game.split()))


def reviewed(*scores, game=GAME):
    """The review of as many of the game's moves as the scores cover. The first score is that of the start."""
    return analysis.review(Scripted(scores), chess.Board(), moves_of(game)[: len(scores) - 1])


def test_each_move_is_judged_from_its_mover_s_side():
    review = reviewed(0, -60, 60, 60, 400, 500)
    assert [ply["judgement"] for ply in review["plies"]] == ["inaccuracy", "mistake", None, "blunder", None]
    assert [(ply["number"], ply["seat"]) for ply in review["plies"]] == [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)]
    assert review["loss"] == [20, 230]


def test_the_engine_s_own_choice_is_no_fault_whatever_follows():
    review = reviewed(0, -500, game="a3")
    assert (review["plies"][0]["judgement"], review["accuracy"], review["loss"]) == (None, [100, None], [0, None])


def test_a_short_better_line_is_continued():
    (ply,) = reviewed(0, -500)["plies"]
    assert ply["better"] == {"moves": ["a2a3", "a7a5", "a1a2", "a5a4"], "san": ["a3", "a5", "Ra2", "a4"]}


def test_the_good_moves_leave_out_the_one_that_was_played():
    assert reviewed(0, -500, game="a4")["plies"][0]["good"] == ["a2a3", "b1a3", "b1c3"]


def test_a_game_that_stops_at_a_repetition_ends_level():
    review = reviewed(*[500] * 9, game="Nf3 Nf6 Ng1 Ng8 " * 2)
    assert review["plies"][-1]["eval"] == {"cp": 0, "chances": 0}


def test_a_long_game_shares_one_budget_and_is_cut_at_the_limit(monkeypatch):
    monkeypatch.setattr(analysis, "MOST_PLIES", 7)
    monkeypatch.setattr(analysis, "NODES_IN_A_GAME", 8000)
    review = analysis.review(analyst := Scripted([0]), chess.Board(), moves_of(GAME))
    assert (len(review["plies"]), review["unreviewed"], review["nodes"], analyst.nodes) == (7, 3, 1000, 8000)
    assert CHESS.write_review(review, NAMES)[-1] == "The review stops at move 4."


@pytest.mark.parametrize(
    ("scores", "moments"),
    [
        pytest.param((0, -60, 0), [], id="no inaccuracy"),
        pytest.param((0, -200, 250, -250, 280, -280, -280, -500), [3, 4, 6], id="the last to lose, though it is small"),
        pytest.param((0, -400, -400, -900), [0], id="none in a lost position"),
        pytest.param((900, 400, 400, 0), [2], id="none that stays won"),
        pytest.param((900, 400), [0], id="unless there is no other"),
    ],
)
def test_the_deciding_moments(scores, moments):
    assert reviewed(*scores)["moments"] == moments


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (Mate(3), 0, "??, Ana missed mate in 3"),
        (0, Mate(-2), "??, Ana allowed mate in 2"),
        (400, -400, "??, Ana turned a winning position into a losing one"),
        (0, -400, "??, Ana fell into a losing position"),
        (400, 0, "??, Ana let a winning position slip"),
        (0, -150, "?, Ana handed the advantage to the other side"),
        (150, 0, "?, Ana gave up the advantage"),
        (-95, -250, "?, Ana lost ground"),
    ],
)
def test_a_moment_says_what_changed(before, after, words):
    _, moment = lines = CHESS.write_review(reviewed(before, after), NAMES)
    assert moment == f"With 1. e4{words}. Better was 1. a3 a5 2. Ra2."
    assert {word for line in lines for word in english_in(in_pseudo(line))} <= {"Ana", "Ra"}


def test_the_lines_count_each_side_s_faults_and_can_say_moves_in_words():
    white, black, moment = CHESS.write_review(reviewed(0, -60, -60, -60, 400), NAMES, "words")
    assert white.endswith("accuracy, with 1 inaccuracy, 0 mistakes and 0 blunders.")
    assert black.endswith("accuracy, with 0 inaccuracies, 0 mistakes and 1 blunder.")
    assert moment == "With knight to c6 on move 2, Bo fell into a losing position. Better was pawn to a5."


def test_a_game_with_no_moves_or_no_mistakes_says_so():
    assert CHESS.write_review(reviewed(0), NAMES) == ["This game has no moves to review."]
    assert CHESS.write_review(reviewed(0, 0, 0), NAMES)[2:] == ["The engine found no mistake or blunder."]
