"""Means with their 95% intervals, and Elo differences."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306)  # For few degrees of freedom, where the series is poor.


def interval(samples: Sequence[float]) -> tuple[float, float] | None:
    """The 95% interval of the samples' mean, by Student's t. None for fewer than two samples."""
    if (freedom := len(samples) - 1) < 1:
        return None
    if freedom <= len(_T):
        t = _T[freedom - 1]
    else:  # Abramowitz and Stegun 26.7.5.
        t = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    mean, margin = fmean(samples), t * stdev(samples) / math.sqrt(len(samples))
    return mean - margin, mean + margin


def score_interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval of a score from 0 to 1.

    It keeps a width even when one side won every game. With draws it is wider than it need be.
    """
    weight = _Z**2 / games
    centre = (score + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * score * (1 - score) + weight**2 / 4) / (1 + weight)
    return centre - margin if score > 0 else 0.0, centre + margin if score < 1 else 1.0


def elo(score: float) -> float | None:
    """The difference in rating that predicts a score. None for a score of 0 or 1, which no difference predicts."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None
