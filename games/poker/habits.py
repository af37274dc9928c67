"""How often a player does a thing when they may. The agents keep this of an opponent, and a review of its reader."""

from typing import NamedTuple

PRIOR_WEIGHT = 2.0
"""What is assumed of an unknown player counts as this many observed actions."""


class Habit(NamedTuple):
    taken: float
    chances: float

    def estimate(self, prior: float) -> float:
        """The share of the chances that are taken. While there have been few, it stays close to `prior`."""
        return (self.taken + PRIOR_WEIGHT * prior) / (self.chances + PRIOR_WEIGHT)


class Habits(NamedTuple):
    aggressiveness: Habit
    """Bets and raises, of the turns on which one was allowed."""
    tightness: Habit
    """Folds, of the turns on which there was a bet to call."""
