"""A lower bound on how exploitable a fixed strategy is: what a local best response wins from it.

The responder copies the strategy up to the river. There it works out the chance of each hand that the strategy may
hold, by Bayes' rule with the real cards, and plays that one round perfectly. A copy wins nothing over both seats, so
the responder's winnings are what it gains on the river over going on as a copy, and that gain is computed exactly.
"""

from itertools import combinations

import numpy as np

from games.poker.limit.betting import OVER, holdem
from games.poker.limit.deals import Deals, rate_deals
from games.poker.limit.engine import MOST_ACTIONS, play
from games.poker.limit.match import Result
from games.poker.limit.player import Floats, Player, Spots

_HANDS_A_BOARD = 16
_RIVER = 3


def local_best_response(player: Player, boards: int, random: np.random.Generator) -> Result:
    return Result.of(np.array([_mean_gain(player, random) for _ in range(boards)]))


def _mean_gain(player: Player, random: np.random.Generator) -> float:
    """The responder's mean gain over some hands on one random board, whose 1,081 possible hands are rated once."""
    deck = random.permutation(52)
    holes = np.array(list(combinations(deck[5:], 2)))
    hands = Deals(*(array[0] for array in rate_deals(holes[None], deck[None, :5])))
    mine = random.integers(len(holes), size=_HANDS_A_BOARD)
    possible = [~np.isin(holes, holes[hand]).any(axis=1) for hand in mine]
    theirs = np.array([random.choice(np.flatnonzero(others)) for others in possible])
    positions = np.arange(_HANDS_A_BOARD) % 2
    seated = np.where(positions[:, None], np.column_stack([theirs, mine]), np.column_stack([mine, theirs]))
    played = play((player, player), hands.part(seated), positions, random.random((_HANDS_A_BOARD, MOST_ACTIONS)))
    gain = 0.0
    for number, (hand, others) in enumerate(zip(mine, possible, strict=True)):
        steps = played.hand == number
        responder, chances = _Responder(player, hands, hand, positions[number]), others.astype(np.float64)
        for node, action, side in zip(played.node[steps], played.action[steps], played.side[steps], strict=True):
            if holdem().street[node] == _RIVER:
                best, copied = responder.values(node, chances / chances.sum())
                gain += best - copied
                break
            if side:
                chances = chances * responder.strategy(node)[:, action]
    return gain / _HANDS_A_BOARD


class _Responder:
    """Values the river for one hand in one position, against the strategy of `player`."""

    def __init__(self, player: Player, hands: Deals, hand: int, position: int) -> None:
        self._player, self._hands, self._hand, self._position = player, hands, hand, position

    def strategy(self, node: int) -> Floats:
        """The player's probabilities at a node, by hand and action."""
        (start, rate, spread, _), street = self._hands, holdem().street[node]
        return self._player.probabilities(Spots(np.full(len(start), node), start, rate[:, street], spread[:, street]))

    def values(self, node: int, chances: Floats) -> tuple[float, float]:
        """The value of the best play from this node on, and the value of copying the strategy.

        `chances` gives, for each hand, the chance that the opponent holds it and plays to this node.
        """
        tree, strength = holdem(), self._hands.strength
        if tree.actor[node] == OVER:
            if tree.folder[node] < 0:
                share = chances @ np.sign(strength[self._hand] - strength)
            else:
                share = chances.sum() * (-1 if tree.folder[node] == self._position else 1)
            return (tree.spent[node].min() * share,) * 2
        legal, strategy = np.flatnonzero(tree.children[node]), self.strategy(node)
        if tree.actor[node] == self._position:
            best, copied = np.array([self.values(tree.children[node, action], chances) for action in legal]).T
            return best.max(), copied @ strategy[self._hand, legal]
        best, copied = np.array([self.values(tree.children[node, a], chances * strategy[:, a]) for a in legal]).T
        return best.sum(), copied.sum()
