"""The formulas that turn evaluations into judgements and accuracies."""

import pytest
from chess.engine import Cp, Mate, MateGiven

from games.chess.review import method


@pytest.mark.parametrize(
    ("score", "chances"),
    [(Cp(0), 0), (Cp(100), 0.182), (Cp(-300), -0.502), (Cp(1000), 0.951), (Cp(4000), 0.951), (Mate(-9), -0.951)],
)
def test_centipawns_become_winning_chances(score, chances):
    assert method.chances(score) == pytest.approx(chances, abs=0.001)


@pytest.mark.parametrize(
    ("before", "after", "fault"),
    [
        (Cp(0), Cp(-54), None),
        (Cp(0), Cp(-55), ("inaccuracy", "chances")),
        (Cp(0), Cp(-110), ("inaccuracy", "chances")),
        (Cp(0), Cp(-111), ("mistake", "chances")),
        (Cp(0), Cp(-168), ("mistake", "chances")),
        (Cp(0), Cp(-169), ("blunder", "chances")),
        (Cp(2000), Cp(800), None),
        (Mate(2), Cp(1000), ("inaccuracy", "mate-missed")),
        (Mate(2), Cp(701), ("mistake", "mate-missed")),
        (Mate(2), Cp(700), ("blunder", "mate-missed")),
        (Mate(2), Mate(-1), ("blunder", "mate-missed")),
        (Cp(-1000), Mate(-3), ("inaccuracy", "mate-allowed")),
        (Cp(-701), Mate(-3), ("mistake", "mate-allowed")),
        (Cp(-700), Mate(-3), ("blunder", "mate-allowed")),
        (Mate(1), Mate(8), None),
        (Mate(-8), Mate(-1), None),
        (Mate(1), MateGiven, None),
    ],
)
def test_a_move_is_judged_by_its_drop_in_chances_and_mates_apart(before, after, fault):
    assert method.fault(before, after) == fault


@pytest.mark.parametrize(("before", "after", "accuracy"), [(0, 200, 100), (0, 0, 100), (0, -100, 67.2), (999, -999, 0)])
def test_a_move_s_accuracy_falls_with_its_drop(before, after, accuracy):
    assert method.move_accuracy(Cp(before), Cp(after)) == pytest.approx(accuracy, abs=0.1)


def test_a_move_weighs_more_where_the_chances_swing():
    assert method.weights([Cp(0), Cp(0), Cp(100), Cp(-900)]) == pytest.approx([0.5, 4.55, 12], abs=0.01)


def test_in_a_longer_game_the_first_moves_share_one_window():
    weights = method.weights([Cp(100), *[Cp(0)] * 40])
    assert weights == pytest.approx([3.94] * 3 + [0.5] * 37, abs=0.01)


def test_a_side_s_accuracy_is_between_the_weighted_and_the_harmonic_mean():
    assert method.game_accuracy([100, 25], [1, 2]) == pytest.approx((50 + 40) / 2)
    assert method.game_accuracy([100, 0], [1, 1]) == pytest.approx(26, abs=0.1)
