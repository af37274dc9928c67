"""What every strategy here is: probabilities of (raise, call, fold) for a batch of decisions."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class Spots(NamedTuple):
    """Decisions, with all that their player may know. Each array is by decision."""

    node: Ints
    start: Ints
    """The class of the hole cards."""
    rate: Floats
    spread: Floats


class Seen(NamedTuple):
    """Finished hands, as one player saw them."""

    won: Floats
    """By hand. The other arrays are by action of the opponent."""
    node: Ints
    action: Ints
    rate: Floats
    """The win rate that the opponent had at the time, or NaN if their cards were never shown."""


class Player(ABC):
    hands_per_batch: ClassVar[int | None] = None
    """The most hands that the engine may play at once before it calls `learn`. None: it learns nothing."""

    @abstractmethod
    def probabilities(self, spots: Spots) -> Floats:
        """By decision and action, with 0 for an illegal one."""

    def learn(self, seen: Seen) -> None:  # noqa: B027 - a fixed strategy keeps no memory
        """Called after hands have ended."""
