"""Counterfactual regret minimisation for any two-player limit game, given its betting tree and deals as buckets.

An iteration updates each position in turn. It walks the tree once for each deal, adds to each decision's regrets
what every action would have gained, and then plays each action in proportion to its positive regret. It is the
average of these strategies that nears an equilibrium.

A small game gives all its deals every time, and the walk takes every branch: that is CFR+. Hold'em gives a batch of
random deals, and the walk draws one action wherever the opponent acts: that is linear CFR with external sampling.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.poker.limit.betting import OVER, Tree, information_sets
from games.poker.limit.player import Floats, Ints


class Solver:
    def __init__(self, tree: Tree, buckets: Sequence[int]) -> None:
        self.tree = tree
        self.first, self.stride = information_sets(tree, buckets)
        decisions = [np.flatnonzero((tree.street == s) & (tree.actor != OVER)) for s in range(len(buckets))]
        nodes = np.concatenate([np.tile(nodes, count) for nodes, count in zip(decisions, buckets, strict=True)])
        self._legal = tree.children[nodes] > 0
        self._rows = [np.flatnonzero(tree.actor[nodes] == position) for position in range(2)]
        self._strategy = np.zeros(self._legal.shape)
        self.resume(np.zeros(self._legal.shape), np.zeros(self._legal.shape), 0)

    def resume(self, regrets: Floats, played: Floats, iterations: int) -> None:
        self.regrets, self.played, self.iterations = regrets, played, iterations
        _match_regrets(np.arange(len(regrets)), self._legal, regrets, self._strategy, False)

    def iterate(self, buckets: Ints, winners: Ints, chances: Floats, random: np.random.Generator | None = None) -> None:
        """Runs one iteration on these deals, each weighted by its entry in `chances`.

        `buckets` is by deal, position and street. A winner is 1 for position 0, -1 for position 1, or 0 for a tie. With
        `random` the deals are a sample. Without it they are all that there are.
        """
        self.iterations += 1
        exact, tree = random is None, self.tree
        shape = tree.children, tree.actor, tree.folder, tree.street, tree.spent, self.first, self.stride
        tables = self._strategy, self.regrets, self.played
        # Later iterations count for more. Flooring regrets does that job in CFR+, but would keep a sample's noise.
        weights = 1.0 if exact else float(self.iterations), float(self.iterations) ** 2
        for position in range(2):
            seed = 0 if random is None else int(random.integers(1, 1 << 62))
            _walk(*shape, *tables, buckets, winners, chances, position, *weights, seed)
            _match_regrets(self._rows[position], self._legal, self.regrets, self._strategy, exact)

    def average(self) -> Floats:
        """The average strategy so far, by row and action. At a decision that was never reached, it calls."""
        total = self.played.sum(axis=1, keepdims=True)
        return np.where(total > 0, self.played / np.where(total > 0, total, 1), (0.0, 1.0, 0.0))


@njit(cache=True)
def _match_regrets(rows: Ints, legal: NDArray[np.bool_], regrets: Floats, strategy: Floats, floor: bool) -> None:
    """Sets these rows of `strategy` in proportion to their positive regrets. `floor` first zeroes negative ones."""
    for row in rows:
        total, choices = 0.0, 0
        for action in range(3):
            if floor:
                regrets[row, action] = max(regrets[row, action], 0.0)
            total += max(regrets[row, action], 0.0)
            choices += legal[row, action]
        for action in range(3):
            strategy[row, action] = max(regrets[row, action], 0.0) / total if total else legal[row, action] / choices


@njit(cache=True)
def _walk(
    children: NDArray[np.int32],
    actor: NDArray[np.int8],
    folder: NDArray[np.int8],
    street: NDArray[np.int8],
    spent: Floats,
    first: Ints,
    stride: Ints,
    strategy: Floats,
    regrets: Floats,
    played: Floats,
    buckets: Ints,
    winners: Ints,
    chances: Floats,
    me: int,
    regret_weight: float,
    play_weight: float,
    seed: int,
) -> None:
    """Walks the tree for each deal, adding to the regrets of position `me` and to the opponent's `played`.

    It lists the nodes to visit from the root down, and then values them in reverse. A `seed` of 0 takes every branch,
    and any other samples the opponent's actions.
    """
    size = len(actor)
    nodes, rows, first_child = np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size + 1, np.int64)
    reach, value = np.zeros(size), np.zeros(size)
    state = np.uint64(seed)
    for deal in range(len(winners)):
        reach[0], visit, count = chances[deal], 0, 1
        while visit < count:
            node, first_child[visit] = nodes[visit], count
            if actor[node] != OVER:
                row = rows[visit] = first[node] + stride[node] * buckets[deal, actor[node], street[node]]
                # Knuth's linear congruential generator, whose upper bits are sound, costs a fraction of NumPy's.
                state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                draw = np.int64(state >> np.uint64(11)) / 2.0**53
                for action in range(3):
                    chance = 1.0 if children[node, action] else 0.0
                    if actor[node] != me:
                        chance = strategy[row, action]
                        played[row, action] += play_weight * reach[visit] * chance
                        if seed:
                            draw, chance = draw - chance, 1.0 if 0 <= draw < chance else 0.0
                    if chance:
                        nodes[count], reach[count] = children[node, action], reach[visit] * chance
                        count += 1
            visit += 1
        first_child[count] = count
        for visit in range(count - 1, -1, -1):
            node, row, child, total = nodes[visit], rows[visit], first_child[visit], 0.0
            if folder[node] >= 0:
                total = reach[visit] * spent[node, folder[node]] * (-1 if folder[node] == me else 1)
            elif actor[node] == OVER:
                total = reach[visit] * spent[node, me] * winners[deal] * (1 - 2 * me)
            elif actor[node] != me:
                for each in range(child, first_child[visit + 1]):
                    total += value[each]
            else:
                for action in range(3):
                    if children[node, action]:
                        total += strategy[row, action] * value[child]
                        regrets[row, action] += regret_weight * value[child]
                        child += 1
                for action in range(3):
                    if children[node, action]:
                        regrets[row, action] -= regret_weight * total
            value[visit] = total
