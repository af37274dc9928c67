"""The `dqn` player, which has a neural network estimate the value of each action."""

import numpy as np

from games.poker.limit.features import FeaturePlayer, softmax
from games.poker.limit.network import forward
from games.poker.limit.player import Floats, Spots

UNIT = 4.0
"""The big blinds in one unit of the network's output, which estimates what the rest of the hand will win."""
_TEMPERATURE = 0.02  # In big blinds: it mixes only actions whose values are about this close.


class DqnPlayer(FeaturePlayer):
    def probabilities(self, spots: Spots) -> Floats:
        values = forward(self.table["weights"], self.features(spots).astype(np.float32))[-1]
        return softmax(spots, values.astype(np.float64) * UNIT / _TEMPERATURE)
