"""How often a hand beats a random one, by Monte Carlo.

Each street has one sample of run-outs and opposing hands, drawn once as places among the unseen cards. So the same
cards always get the same figures, in training and at a table.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.limit.evaluation import BITS, lookups, strength
from games.poker.limit.isomorphism import representative, starting_class
from games.poker.variants import BOARD_CARDS

_PREFLOP_RUNOUTS = 4000
_RIVALS = 22  # As many as one deck can deal.


class WinRate(NamedTuple):
    rate: float
    """The share of showdowns won, with a tie as a half."""
    spread: float
    """The standard deviation of `rate` over the cards to come: high for a draw, and 0 on the river."""


class Sample(NamedTuple):
    runouts: NDArray[np.uint8]
    """For each run-out, the places of the board cards to come."""
    rivals: NDArray[np.uint8]
    """For each run-out and opposing hand, the places of that hand's two cards."""


@cache
def sample(street: int) -> Sample:
    """A street's fixed sample. On the flop and turn each unseen card comes equally often, and the river's is exact."""
    unseen, to_come = 50 - BOARD_CARDS[street], 5 - BOARD_CARDS[street]
    if not to_come:
        return Sample(np.zeros((1, 0), np.uint8), np.array([list(combinations(range(unseen), 2))], np.uint8))
    random = np.random.RandomState(street)  # NumPy promises never to change this generator's stream.
    keys = random.rand(unseen if street else _PREFLOP_RUNOUTS, unseen)
    if street:
        cycle = random.permutation(unseen)
        for card in range(to_come):
            keys[np.arange(unseen), np.roll(cycle, card)] = -1 - card
    decks = keys.argsort(axis=1).astype(np.uint8)
    return Sample(decks[:, :to_come].copy(), decks[:, -2 * _RIVALS :].reshape(-1, _RIVALS, 2).copy())


def win_rate(hole: Sequence[int], board: Sequence[int]) -> WinRate:
    return _deal_out(hole, board) if len(board) else preflop_rate(int(starting_class(hole)))


@cache
def preflop_rate(number: int) -> WinRate:
    """The win rate of the starting class with this number."""
    return _deal_out(representative(number), ())


def _deal_out(hole: Sequence[int], board: Sequence[int]) -> WinRate:
    runouts, rivals = sample(BOARD_CARDS.index(len(board)))
    mine, shared = BITS[list(hole)].sum(), BITS[list(board)].sum()
    unseen = BITS[BITS & (mine | shared) == 0]
    boards = shared | unseen[runouts].sum(axis=1, keepdims=True)
    theirs = strength(boards | unseen[rivals[..., 0]] | unseen[rivals[..., 1]], *lookups())
    points = (np.sign(strength(boards | mine, *lookups()) - theirs) + 1).sum(axis=1)
    total, squares, most = int(points.sum()), int(points @ points), 2 * theirs.size
    return WinRate(total / most, (len(points) * squares - total * total) ** 0.5 / most)
