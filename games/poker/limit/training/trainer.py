"""What the training of every agent has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from games.poker.limit.buckets import Buckets, Shape
from games.poker.limit.deals import deal
from games.poker.limit.tables import Arrays

_BOARDS_TO_CUT = 10_000


class Trainer(ABC):
    """Trains in rounds. All that one round leaves to the next is in `state`, so a checkpoint holds nothing else."""

    state: Arrays

    def resume(self, state: Arrays, rounds: int) -> None:
        """Goes on from the `state` that was saved after so many rounds."""
        self.state = state

    @abstractmethod
    def train(self, number: int, random: np.random.Generator) -> None:
        """Runs one round. Rounds are numbered from 1."""

    @abstractmethod
    def table(self) -> Arrays:
        """The arrays that the agent needs to play."""


def cut_buckets(shapes: Sequence[Shape], random: np.random.Generator) -> Buckets:
    hands = deal(_BOARDS_TO_CUT, random, hands=4)
    return Buckets.cut(hands.rate.reshape(-1, 4), hands.spread.reshape(-1, 4), shapes)
