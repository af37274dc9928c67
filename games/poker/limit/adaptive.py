"""The `adaptive` player. It follows `cfr` until the opponent clearly plays otherwise, and then exploits them."""

import numpy as np
from numpy.typing import NDArray

from games.poker.limit.betting import FOLD, RAISE
from games.poker.limit.opponent import Opponent
from games.poker.limit.player import Floats, Player, Seen, Spots
from games.poker.limit.response import band_of, best_response
from games.poker.limit.tables import Arrays

LOSS_LIMIT = 200
"""The player goes back to `cfr` while its winnings are at least this many big blinds below their peak."""
# How far the opponent's habits must be from those of `cfr`, on average, beyond what luck explains.
_DEVIATION_TO_EXPLOIT = 0.15
_FIRST_REVIEW, _LONGEST_WAIT = 20, 500  # In hands.


class AdaptivePlayer(Player):
    hands_per_batch = 50

    def __init__(self, table: Arrays, safe: Player) -> None:
        self.opponent = Opponent()
        self._table, self._safe = table, safe
        self._response: NDArray[np.int8] | None = None
        self._hands, self._next_review, self._behind = 0, _FIRST_REVIEW, 0.0

    @property
    def exploiting(self) -> bool:
        return self._response is not None and self._behind < LOSS_LIMIT

    def probabilities(self, spots: Spots) -> Floats:
        if self._response is None or not self.exploiting:
            return self._safe.probabilities(spots)
        return np.eye(3)[self._response[spots.node, band_of(spots.rate)]]

    def learn(self, seen: Seen) -> None:
        self.opponent.learn(seen)
        for won in seen.won.tolist():
            self._behind = max(0.0, self._behind - won)
        self._hands += len(seen.won)
        if self._hands >= self._next_review:
            self._next_review = self._hands + min(self._hands // 2, _LONGEST_WAIT)
            self._response = (
                best_response(self.opponent, self._table) if self.deviation() > _DEVIATION_TO_EXPLOIT else None
            )

    def deviation(self) -> float:
        """How far the opponent's rates of raising and folding are from those of `cfr`, less a standard error."""
        chances = self.opponent.chances
        gaps = np.maximum(abs(self.opponent.habits() - self._table["habits"]) - 0.5 / np.sqrt(chances + 1), 0)
        return float(((gaps * chances).sum(axis=0) / (chances.sum(axis=0) + 1))[[RAISE, FOLD]].sum())
