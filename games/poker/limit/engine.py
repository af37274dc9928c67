"""Plays many hands of heads-up limit hold'em at once, each one step at a time down the betting tree."""

from typing import NamedTuple

import numpy as np

from games.poker.limit.betting import OVER, holdem
from games.poker.limit.deals import Deals
from games.poker.limit.player import Floats, Ints, Player, Seen, Spots

MOST_ACTIONS = 23


class Played(NamedTuple):
    """The log of a batch of hands between two players."""

    deals: Deals
    positions: Ints
    """The first player's position in each hand."""
    last: Ints
    """The node at which each hand ended."""
    won: Floats
    """What the first player won in each hand."""
    hand: Ints
    """The hand that each action belongs to. This array and those below are by action, in each hand's order of play."""
    side: Ints
    """Who took the action: 0 for the first player and 1 for the second."""
    node: Ints
    action: Ints

    def spots(self, side: int) -> Spots:
        """The decisions that one of the two players faced."""
        mine = self.side == side
        return _spots(self.deals, self.hand[mine], self.node[mine])

    def seen_by(self, side: int) -> Seen:
        """What one of the two players saw of the other."""
        theirs, spots = self.side != side, self.spots(1 - side)
        shown = holdem().folder[self.last[self.hand[theirs]]] < 0
        return Seen(self.won * (1 - 2 * side), spots.node, self.action[theirs], np.where(shown, spots.rate, np.nan))


def play(players: tuple[Player, Player], deals: Deals, positions: Ints, draws: Floats) -> Played:
    """Plays each deal to its end, with the first player in `positions`.

    `draws` are uniform random numbers, by hand and step, from which the actions are sampled.
    """
    tree, nodes = holdem(), np.zeros(len(positions), np.int64)
    log = []
    for step in range(MOST_ACTIONS):
        actors = tree.actor[nodes]
        for side, player in enumerate(players):
            if len(hands := np.flatnonzero(actors == positions ^ side)):
                at = nodes[hands]
                actions = _sample(player.probabilities(_spots(deals, hands, at)), draws[hands, step])
                nodes[hands] = tree.children[at, actions]
                if not nodes[hands].all():
                    raise ValueError(f"{type(player).__name__} chose an illegal action.")
                log.append((hands, np.full(len(hands), side), at, actions))
        if (actors == OVER).all():
            break
    folder = tree.folder[nodes]
    winner = np.where(folder < 0, np.sign(deals.strength[:, 0] - deals.strength[:, 1]), 2 * folder - 1)
    won = winner * (1 - 2 * positions) * tree.spent[nodes].min(axis=1)
    return Played(deals, positions, nodes, won, *map(np.concatenate, zip(*log, strict=True)))


def _spots(deals: Deals, hands: Ints, nodes: Ints) -> Spots:
    actor, street = holdem().actor[nodes], holdem().street[nodes]
    return Spots(nodes, deals.start[hands, actor], deals.rate[hands, actor, street], deals.spread[hands, actor, street])


def _sample(probabilities: Floats, draws: Floats) -> Ints:
    bounds = probabilities.cumsum(axis=1)
    actions: Ints = (draws[:, None] * bounds[:, -1:] >= bounds[:, :-1]).sum(axis=1)
    return actions
