"""The best response to a model of the opponent, in a game where a hand is only a band of win rate.

The modelled opponent raises and folds as often as they have been seen to. As far as they are candid, they raise the
top of the hands that they bring to a situation and fold the bottom; for the rest they ignore their cards. One pass
down the tree finds their range at each node, and one pass up finds what each of our bands is worth there.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.poker.limit.betting import CALL, FOLD, OVER, RAISE, holdem
from games.poker.limit.opponent import Opponent, situations
from games.poker.limit.player import Floats, Ints
from games.poker.limit.tables import Arrays

BANDS = 32
_MOST_CANDOUR = 0.9  # Below 1, so that no hand is ever ruled out of the opponent's range.
_TINY = 1e-12


def band_of(rates: Floats) -> Ints:
    return np.minimum(rates * BANDS, BANDS - 1).astype(np.int64)


def best_response(opponent: Opponent, chances: Arrays) -> NDArray[np.int8]:
    """The best action against the modelled opponent, by node and band.

    `chances` has the share of hands `dealt` in each band, how they `drift` between bands from each street to the next,
    and the `edge` of one band over another at a showdown, from -1 to 1.
    """
    tree = holdem()
    actions = np.zeros((len(tree.actor), BANDS), np.int8)
    for me in range(2):
        ranges = _ranges(me, opponent, chances)
        stakes = tree.spent.min(axis=1, keepdims=True)
        values = stakes * np.where(tree.folder == me, -1, 1)[:, None] * ranges.sum(axis=1, keepdims=True)
        values = values.repeat(BANDS, axis=1)
        showdowns = np.flatnonzero((tree.actor == OVER) & (tree.folder < 0))
        values[showdowns] = stakes[showdowns] * (ranges[showdowns] @ chances["edge"].T)
        for nodes, street, opening in reversed(_levels()):
            children = tree.children[nodes]
            legal = (children > 0)[..., None]
            if tree.actor[nodes[0]] == me:
                choices = np.where(legal, values[children], -np.inf)
                values[nodes], actions[nodes] = choices.max(axis=1), choices.argmax(axis=1)
            else:
                values[nodes] = (values[children] * legal).sum(axis=1)
            if opening:
                values[nodes] = values[nodes] @ chances["drift"][street - 1].T
    return actions


def _ranges(me: int, opponent: Opponent, chances: Arrays) -> Floats:
    """The chance that the opponent holds a hand in each band and plays to each node, by node and band."""
    tree = holdem()
    ranges = np.zeros((len(tree.actor), BANDS))
    ranges[0] = chances["dealt"]
    for nodes, street, opening in _levels():
        held = ranges[nodes] @ chances["drift"][street - 1] if opening else ranges[nodes]
        shares = np.ones((3, BANDS)) if tree.actor[nodes[0]] == me else _strategy(opponent, nodes, held)
        for action in np.flatnonzero(tree.children[nodes[0]]):
            ranges[tree.children[nodes, action]] = held * shares[action]
    return ranges


def _strategy(opponent: Opponent, nodes: Ints, held: Floats) -> Floats:
    """The opponent's probabilities, by action and band, at a group of nodes from `_levels`. `held` is their range."""
    weights = (opponent.visits[nodes] + 1 / len(nodes)) / (held.sum(axis=1) + _TINY)
    brought = weights @ held + _TINY
    brought /= brought.sum()
    habits = opponent.habits()[situations()[nodes[0]]] * (holdem().children[nodes[0]] > 0)
    folds, up_to, candour = habits[FOLD], brought.cumsum(), opponent.candour * _MOST_CANDOUR
    raises = min(habits[RAISE], 1 - folds)
    shares = np.zeros((3, BANDS))
    shares[RAISE] = candour * np.clip((up_to - 1 + raises) / brought, 0, 1) + (1 - candour) * raises
    shares[FOLD] = candour * np.clip((folds - up_to) / brought + 1, 0, 1) + (1 - candour) * folds
    shares[CALL] = np.maximum(1 - shares[RAISE] - shares[FOLD], 0)
    return shares


@cache
def _levels() -> list[tuple[Ints, int, bool]]:
    """Groups the decision nodes by street and by that street's betting so far, with parents before children.

    Each group is its nodes, its street, and whether board cards have just been dealt.
    """
    tree, groups = holdem(), dict[tuple[int, str], list[int]]()
    for node in np.flatnonzero(tree.actor != OVER).tolist():
        groups.setdefault((int(tree.street[node]), tree.line[node].rpartition("/")[2]), []).append(node)
    return [(np.array(nodes), street, street > 0 and not line) for (street, line), nodes in sorted(groups.items())]
