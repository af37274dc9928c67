"""How close a player's moves are to Stockfish's, over several reviews. benchmarks/fair_play.py measures the limits."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from games.chess.review import moments
from tablehall import Assessment, Json, Text

OPENING_PLIES = 16
DECIDED = 0.8
"""The chances of a lead of six pawns. Beyond it, many moves are as good as the best."""
FEWEST_GAMES, FEWEST_CHOICES = 10, 60
MARKED_AGREEMENT, MARKED_ACCURACY = 72, 93

YARDSTICKS = (
    (Text("People near 1900 on lichess, at blitz"), Assessment(24, 78.3, 42.3)),
    (Text("People mostly above 2200 on lichess"), Assessment(24, 85.1, 52.9)),
    (Text("Stockfish at full strength"), Assessment(20, 97.5, 88.3)),
)
"""From games that the benchmark did not use to set the limits. Measure them again if the review's method changes."""


def assess(reviewed: Sequence[tuple[Json, int]]) -> Assessment | None:
    """Measures one player's accuracy and agreement with the engine, over their sides of these reviews.

    `engine_like` takes no account of ratings, since a cheat's rating rises and a strong newcomer's starts low.
    """
    if not (sides := [(review, seat) for review, seat in reviewed if review["accuracy"][seat] is not None]):
        return None
    accuracy = round(fmean(review["accuracy"][seat] for review, seat in sides), 1)
    choices = [ply["best"] for review, seat in sides for ply in _choices(review, seat)]
    agreement = round(100 * fmean(choices), 1) if choices else None
    if agreement is None or len(sides) < FEWEST_GAMES or len(choices) < FEWEST_CHOICES:
        return Assessment(len(sides), accuracy, agreement)
    return Assessment(len(sides), accuracy, agreement, agreement >= MARKED_AGREEMENT and accuracy >= MARKED_ACCURACY)


def _choices(review: Json, seat: int) -> Iterator[Json]:
    """A side's moves, without those that can be learnt by heart, were forced, or no longer mattered."""
    plies = review["plies"]
    for index, ply in enumerate(plies[OPENING_PLIES:], OPENING_PLIES):
        is_open = abs(moments.evaluation_before(review["start"], plies, index)["chances"]) < DECIDED
        if ply["seat"] == seat and is_open and not ply["forced"]:
            yield ply
