"""Every way that the betting can go in a two-player limit game, as a tree held in arrays."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RAISE, CALL, FOLD = range(3)
OVER = -1


class Round(NamedTuple):
    """A round of betting: the size of a bet, the most bets and raises, and the position that acts first."""

    bet: float
    cap: int
    first: int


class Tree(NamedTuple):
    """The betting tree. Each array is indexed by node. Node 0 starts the hand, and a round's nodes lie together."""

    children: NDArray[np.int32]
    """The node that each action leads to, or 0 if it is not legal. Nobody may fold when a check is free."""
    actor: NDArray[np.int8]
    """The position to act, or `OVER`."""
    folder: NDArray[np.int8]
    """The position that has folded, or -1."""
    street: NDArray[np.int8]
    spent: NDArray[np.float64]
    """The chips that each position has put in."""
    raises: NDArray[np.int8]
    """The number of bets and raises so far, by position and street."""
    line: NDArray[np.str_]
    """The betting so far, as an ACPC dealer writes it: `rc/cr`."""


def build_tree(blinds: tuple[float, float], rounds: Sequence[Round]) -> Tree:
    nodes: list[tuple[int, int, int, tuple[float, float], list[int], str]] = []
    children: list[list[int]] = []
    waiting = deque([(0, 0, rounds[0].first, -1, 0, blinds, [0] * 2 * len(rounds), "")])
    while waiting:
        parent, action, actor, folder, street, spent, raises, line = waiting.popleft()
        node = len(nodes)
        nodes.append((actor, folder, street, spent, raises, line))
        children.append([0, 0, 0])
        children[parent][action] = node
        if actor == OVER:
            continue
        level, betting = max(spent), line.rpartition("/")[2]
        if spent[actor] < level:
            waiting.appendleft((node, FOLD, OVER, actor, street, spent, raises, line + "f"))
        if not betting:
            waiting.appendleft((node, CALL, 1 - actor, -1, street, (level, level), raises, line + "c"))
        elif street + 1 < len(rounds):
            waiting.append((node, CALL, rounds[street + 1].first, -1, street + 1, (level, level), raises, line + "c/"))
        else:
            waiting.appendleft((node, CALL, OVER, -1, street, (level, level), raises, line + "c"))
        if betting.count("r") < rounds[street].cap:
            raised, more = level + rounds[street].bet, raises.copy()
            more[actor * len(rounds) + street] += 1
            paid = (level, raised) if actor else (raised, level)
            waiting.appendleft((node, RAISE, 1 - actor, -1, street, paid, more, line + "r"))
    actors, folders, streets, spending, raising, lines = zip(*nodes, strict=True)
    return Tree(
        np.array(children, np.int32),
        np.array(actors, np.int8),
        np.array(folders, np.int8),
        np.array(streets, np.int8),
        np.array(spending, np.float64),
        np.array(raising, np.int8).reshape(len(nodes), 2, len(rounds)),
        np.array(lines),
    )


@cache
def holdem() -> Tree:
    """The tree of the ACPC's limit hold'em, which is also the hall's: four bets a round, counting the big blind."""
    return build_tree((1, 0.5), [Round(1, 3, 1), Round(1, 4, 0), Round(2, 4, 0), Round(2, 4, 0)])


def only_legal(nodes: NDArray[np.int64], probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    """Moves the probability of an illegal action (a raise past the cap, or a fold of a free check) to the call."""
    allowed = np.where(holdem().children[nodes] > 0, probabilities, 0.0)
    allowed[:, CALL] += (probabilities - allowed).sum(axis=1)
    return allowed


def pot_odds(nodes: NDArray[np.int64]) -> NDArray[np.float64]:
    """The share of the pot that a call must win to pay for itself."""
    first, second = holdem().spent[nodes].T
    odds: NDArray[np.float64] = abs(first - second) / (2 * np.maximum(first, second))
    return odds


def information_sets(tree: Tree, buckets: Sequence[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Numbers the rows of a strategy table, given the number of buckets on each street. Returns `first` and `stride`.

    A decision's row is `first[node] + bucket * stride[node]`. The rows of one bucket lie together, since a hand keeps
    its bucket through a round.
    """
    first, stride, rows = np.zeros(len(tree.actor), np.int64), np.zeros(len(tree.actor), np.int64), 0
    for street, count in enumerate(buckets):
        nodes = np.flatnonzero((tree.street == street) & (tree.actor != OVER))
        first[nodes], stride[nodes] = rows + np.arange(len(nodes)), len(nodes)
        rows += count * len(nodes)
    return first, stride
