"""Glicko-2's arithmetic."""

import pytest

from arbiter.players.glicko import LEAST_DEVIATION, MOST_DEVIATION, Glicko


def test_the_worked_example_in_glickmans_paper():
    results = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = Glicko(1500, 200, 0.06).after(results, tau=0.5)
    # The paper rounds at each step, so its last digit may be one out.
    assert (after.rating, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_between_equals_the_winner_gains_what_the_loser_loses_and_a_draw_moves_nothing():
    one = Glicko(1800, 80)
    lost, drew, won = (one.after_game(one, score, days=0).rating - 1800 for score in (0, 0.5, 1))
    assert won > 0
    assert (lost, drew) == pytest.approx((-won, 0))


def test_a_game_after_a_long_absence_counts_for_more():
    one = Glicko(1800, 60)
    assert one.after_game(one, 1, days=365).rating > one.after_game(one, 1, days=1).rating


def test_a_rating_is_provisional_at_first_and_its_deviation_stays_within_bounds():
    rating, opponent = Glicko(), Glicko(1500, 60)
    assert str(rating) == "1500?"
    for _ in range(300):
        rating = rating.after_game(opponent, 0.5, days=0)
    assert (str(rating), rating.deviation) == ("1500", LEAST_DEVIATION)
    assert rating.after_game(Glicko(4000, 60), 0, days=1e6).deviation == MOST_DEVIATION
