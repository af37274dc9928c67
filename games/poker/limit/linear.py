"""The `linear` player, whose score for each action is a weighted sum of the features."""

import numpy as np

from games.poker.limit.betting import holdem
from games.poker.limit.features import FeaturePlayer, softmax
from games.poker.limit.player import Floats, Spots


class LinearPlayer(FeaturePlayer):
    """Scores actions by its table's `weights`, which are by street, feature and action."""

    def probabilities(self, spots: Spots) -> Floats:
        weights = self.table["weights"][holdem().street[spots.node]]
        return softmax(spots, np.einsum("df,dfa->da", self.features(spots), weights))
