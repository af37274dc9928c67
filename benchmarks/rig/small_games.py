"""Kuhn and Leduc poker: games so small that their equilibria are known, on which the solver can be judged."""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

import numpy as np

from games.poker.limit.betting import OVER, Round, Tree, build_tree
from games.poker.limit.player import Floats, Ints
from games.poker.limit.solver import Solver


class SmallGame(NamedTuple):
    tree: Tree
    counts: list[int]
    """The number of buckets on each street. They lose no information: each is the rank held, or `3 * held + shared`."""
    buckets: Ints
    winners: Ints
    chances: Floats

    def solve(self, iterations: int) -> Solver:
        solver = Solver(self.tree, self.counts)
        for _ in range(iterations):
            solver.iterate(self.buckets, self.winners, self.chances)
        return solver

    def value(self, solver: Solver) -> float:
        """What position 0 wins when both follow the solver's average strategy."""
        tree, strategy = self.tree, solver.average()
        values = np.zeros((len(tree.actor), len(self.chances)))
        for node in reversed(range(len(tree.actor))):
            if tree.actor[node] == OVER:
                winners = self.winners if tree.folder[node] < 0 else 2 * tree.folder[node] - 1
                values[node] = winners * tree.spent[node].min()
            else:
                rows = solver.first[node] + solver.stride[node] * self.buckets[:, tree.actor[node], tree.street[node]]
                values[node] = (strategy[rows].T * values[tree.children[node]]).sum(axis=0)
        return float(values[0] @ self.chances)


def kuhn() -> SmallGame:
    """Kuhn poker: three cards, one for each player, and one bet."""
    held = np.array(list(permutations(range(3), 2)))
    tree = build_tree((1, 1), [Round(1, 1, 0)])
    return SmallGame(tree, [3], held[..., None], np.sign(held[:, 0] - held[:, 1]), np.full(6, 1 / 6))


def leduc() -> SmallGame:
    """Leduc poker: three ranks in two suits, one card each and then one shared.

    A pair wins, or else the higher card.
    """
    deals = Counter(permutations((0, 0, 1, 1, 2, 2), 3))
    held, shared = np.hsplit(np.array(list(deals)), [2])
    strength = held + 3 * (held == shared)
    tree = build_tree((1, 1), [Round(2, 2, 0), Round(4, 2, 0)])
    buckets, chances = np.stack([held, 3 * held + shared], axis=2), np.array(list(deals.values())) / deals.total()
    return SmallGame(tree, [3, 9], buckets, np.sign(strength[:, 0] - strength[:, 1]), chances)
