"""The numbers that `linear` and `dqn` decide by, each scaled to a spread of about 1."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from games.poker.limit.betting import holdem, pot_odds
from games.poker.limit.buckets import Buckets
from games.poker.limit.opponent import Opponent
from games.poker.limit.player import Floats, Player, Seen, Spots
from games.poker.limit.tables import Arrays

FEATURES = (
    *("preflop", "flop", "turn", "river", "button", "facing a bet", "pot odds", "pot"),
    *("own raises now", "own raises before", "their raises now", "their raises before"),
    *("win rate", "spread", "bucket", "aggressiveness", "tightness", "candour"),
)


class FeaturePlayer(Player):
    """A player that keeps a model of the opponent, and decides by `FEATURES`."""

    hands_per_batch = 250

    def __init__(self, table: Arrays) -> None:
        self.table = table
        self.opponent = Opponent()
        self._buckets = Buckets.from_arrays(table)

    def learn(self, seen: Seen) -> None:
        self.opponent.learn(seen)

    def features(self, spots: Spots) -> Floats:
        """The value of each of `FEATURES` for each decision."""
        bucket = self._buckets.of_spots(spots) / (self._buckets.counts[0] - 1)
        model = (self.opponent.aggressiveness - 0.4, self.opponent.tightness - 0.2, self.opponent.candour - 0.5)
        traits = np.broadcast_to(np.multiply(model, (3, 5, 2)), (len(bucket), 3))
        return np.column_stack(
            [_betting()[spots.node], 5 * spots.rate - 2.5, 10 * spots.spread, 2 * bucket - 1, traits]
        )


@cache
def _betting() -> Floats:
    """The features that depend only on the betting, for each node."""
    tree = holdem()
    nodes = np.arange(len(tree.actor))
    columns: list[ArrayLike] = [
        np.eye(4)[tree.street],
        tree.actor,
        pot_odds(nodes) > 0,
        8 * pot_odds(nodes),
        tree.spent.sum(axis=1) / 10,
    ]
    for raises in (tree.raises[nodes, tree.actor], tree.raises[nodes, 1 - abs(tree.actor)]):
        now = raises[nodes, tree.street]
        columns += [now, (raises.sum(axis=1) - now) / 2]
    return np.column_stack(columns).astype(np.float64)


def softmax(spots: Spots, scores: Floats) -> Floats:
    """Probabilities for the legal actions, from their scores."""
    scores = np.where(holdem().children[spots.node] > 0, scores, -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
