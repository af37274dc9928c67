"""Intervals and Elo differences, against the values in statistical tables."""

import math
from statistics import stdev

import pytest

from tablehall._arena.estimates import elo, interval, score_interval


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (31, 2.042), (1001, 1.962)])
def test_an_interval_is_students(count, t):
    samples = range(count)
    low, high = interval(samples)
    assert (low + high) / 2 == pytest.approx((count - 1) / 2)
    assert (high - low) / 2 == pytest.approx(t * stdev(samples) / math.sqrt(count), rel=0.003)


def test_one_sample_has_no_interval():
    assert interval([3]) is None


def test_a_scores_interval_is_wilsons_and_has_a_width_after_a_clean_sweep():
    assert score_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert score_interval(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_three_points_in_four_are_191_elo_and_all_or_nothing_has_no_figure():
    assert [round(elo(score)) for score in (0.25, 0.5, 0.75)] == [-191, 0, 191]
    assert elo(0) is elo(1) is None
