"""The `cfr` and `cfr5` players. They look up the solver's probabilities by node and bucket."""

from games.poker.limit.betting import holdem, information_sets
from games.poker.limit.buckets import Buckets
from games.poker.limit.player import Floats, Player, Spots
from games.poker.limit.tables import Arrays


class CfrPlayer(Player):
    def __init__(self, table: Arrays) -> None:
        self._buckets = Buckets.from_arrays(table)
        self._first, self._stride = information_sets(holdem(), self._buckets.counts)
        self._strategy = table["strategy"]

    def probabilities(self, spots: Spots) -> Floats:
        buckets = self._buckets.of_spots(spots)
        shares = self._strategy[self._first[spots.node] + buckets * self._stride[spots.node]]
        found: Floats = shares / shares.sum(axis=1, keepdims=True)
        return found
