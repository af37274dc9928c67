"""The interface of a strategy: it gives probabilities of (raise, call, fold) for a batch of decisions."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class Spots(NamedTuple):
    """A batch of decisions, with all that the player to act may know. Each array has an entry for each decision."""

    node: Ints
    start: Ints
    """The starting class of the hole cards."""
    rate: Floats
    spread: Floats


class Seen(NamedTuple):
    """Finished hands, as one player saw them."""

    won: Floats
    """What the player won in each hand. The other arrays have an entry for each action of the opponent."""
    node: Ints
    action: Ints
    rate: Floats
    """The win rate that the opponent had at the time, or NaN if their cards were never shown."""


class Player(ABC):
    hands_per_batch: ClassVar[int | None] = None
    """The most hands that the engine may play at once before it calls `learn`. None for a player that never learns."""

    @abstractmethod
    def probabilities(self, spots: Spots) -> Floats:
        """The probability of each action at each decision, with 0 for an illegal one."""

    def learn(self, seen: Seen) -> None:  # noqa: B027 - a fixed strategy keeps no memory
        """Updates the player's model of the opponent from hands that have ended."""
