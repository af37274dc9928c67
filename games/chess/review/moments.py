"""Picks the moves that decided a game."""

from collections.abc import Sequence

from games.chess.review.method import BLUNDER, MISTAKE
from tablehall import Json

WINNING = 0.5
"""The chances of a lead of three pawns."""
BETTER = 0.2
"""The chances of a lead of about one pawn."""
LEVEL = 0.1
"""The chances of a lead of about half a pawn."""

_MOST = 3


def deciding(start: Json, plies: Sequence[Json]) -> list[int]:
    """The indexes, in order, of the costliest mistakes. The one from which the loser never recovered is among them.

    A mistake in a position that was lost already, or that stays won, is picked only if there is no other.
    """
    swings = {
        index: swing(start, plies, index) for index, ply in enumerate(plies) if ply["judgement"] in (MISTAKE, BLUNDER)
    }
    fatal = [
        index
        for index, (before, _) in swings.items()
        if before > -WINNING >= _chances_of(plies[index]["seat"], plies[-1]["eval"])
    ]
    telling = [index for index, (before, after) in swings.items() if before > -WINNING and after < WINNING]
    costs = {index: swings[index][0] - swings[index][1] for index in telling or swings}
    costliest = sorted(costs, key=lambda index: (index not in fatal[-1:], -costs[index]))
    return sorted(costliest[:_MOST])


def swing(start: Json, plies: Sequence[Json], index: int) -> tuple[float, float]:
    """The mover's winning chances before a move, and after it."""
    seat = plies[index]["seat"]
    return _chances_of(seat, evaluation_before(start, plies, index)), _chances_of(seat, plies[index]["eval"])


def evaluation_before(start: Json, plies: Sequence[Json], index: int) -> Json:
    evaluation: Json = plies[index - 1]["eval"] if index else start
    return evaluation


def _chances_of(seat: int, evaluation: Json) -> float:
    return float(-evaluation["chances"] if seat else evaluation["chances"])
