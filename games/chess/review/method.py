"""Turns evaluations into winning chances, judgements and accuracies, by the formulas that lichess publishes.

Scores are from the mover's side, unless a function says otherwise.
"""

from collections.abc import Sequence
from math import exp
from statistics import fmean, harmonic_mean, pstdev
from typing import NamedTuple

from chess.engine import Cp, Score

INACCURACY, MISTAKE, BLUNDER = "inaccuracy", "mistake", "blunder"
MATE_ALLOWED, MATE_MISSED, CHANCES = "mate-allowed", "mate-missed", "chances"

_MOST_CENTIPAWNS = 1000
_DROPS = ((0.3, BLUNDER), (0.2, MISTAKE), (0.1, INACCURACY))


class Fault(NamedTuple):
    judgement: str
    cause: str


def centipawns(score: Score) -> int:
    """A score within ten pawns either way. A mate counts as ten."""
    return max(-_MOST_CENTIPAWNS, min(_MOST_CENTIPAWNS, score.score(mate_score=100_000)))


def chances(score: Score) -> float:
    """The winning chances, between -1 and 1."""
    return 2 / (1 + exp(-0.00368208 * centipawns(score))) - 1


def fault(before: Score, after: Score) -> Fault | None:
    """What is wrong with a move, if anything. A slower mate is no fault, and nor is being mated sooner."""
    if _mates(before) and not _mates(after):
        return Fault(_by_margin(centipawns(after)), MATE_MISSED)
    if _mates(-after) and not before.is_mate():
        return Fault(_by_margin(-centipawns(before)), MATE_ALLOWED)
    drop = chances(before) - chances(after)
    return next((Fault(judgement, CHANCES) for least, judgement in _DROPS if drop >= least), None)


def _mates(score: Score) -> bool:
    return score.is_mate() and score > Cp(0)


def _by_margin(lead: int) -> str:
    """The judgement of a missed or allowed mate. It is milder, the further the mating side leads without the mate."""
    return INACCURACY if lead >= _MOST_CENTIPAWNS else MISTAKE if lead > 700 else BLUNDER


def move_accuracy(before: Score, after: Score) -> float:
    """From 0 to 100. One point is added for the engine's own uncertainty."""
    points_lost = max(0, 50 * (chances(before) - chances(after)))
    return max(0, min(100, 103.1668 * exp(-0.04354 * points_lost) - 3.1669 + 1))


def weights(scores: Sequence[Score]) -> list[float]:
    """How much each move counts, from one side's score in every position: more where the chances were swinging."""
    points = [50 * chances(score) for score in scores]
    size = max(2, min(8, (len(scores) - 1) // 10))
    starts = (max(0, after + 1 - size) for after in range(1, len(points)))
    return [max(0.5, min(12, pstdev(points[start : start + size]))) for start in starts]


def game_accuracy(accuracies: Sequence[float], weights: Sequence[float]) -> float:
    """One side's accuracy, from that of its moves. The harmonic mean keeps easy moves from hiding a blunder."""
    return (fmean(accuracies, weights) + harmonic_mean([max(1, one) for one in accuracies])) / 2
