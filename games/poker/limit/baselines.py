"""Simple players to measure against."""

import numpy as np

from games.poker.limit.betting import CALL, FOLD, RAISE, only_legal, pot_odds
from games.poker.limit.player import Floats, Player, Spots

_RAISES_ABOVE = 0.6
_MARGIN_TO_CALL = 0.1


class Always(Player):
    """Takes one action whenever it is legal, and otherwise calls."""

    def __init__(self, action: int) -> None:
        self._action = action

    def probabilities(self, spots: Spots) -> Floats:
        return only_legal(spots.node, np.eye(3)[np.full(len(spots.node), self._action)])


class EquityPlayer(Player):
    """Raises with a win rate above 60%, and calls with one that is ten points above the pot odds."""

    def probabilities(self, spots: Spots) -> Floats:
        worth_a_call = spots.rate >= pot_odds(spots.node) + _MARGIN_TO_CALL
        actions = np.where(spots.rate > _RAISES_ABOVE, RAISE, np.where(worth_a_call, CALL, FOLD))
        return only_legal(spots.node, np.eye(3)[actions])
