"""Random deals, with each hand's win rates worked out once for every player that is given them."""

from typing import NamedTuple

import numpy as np

from games.poker.limit.batch import strengths, win_rates
from games.poker.limit.isomorphism import CLASSES, starting_class
from games.poker.limit.player import Floats, Ints
from games.poker.limit.winrate import preflop_rate
from games.poker.variants import BOARD_CARDS

FULL_TABLE = 23
"""The most hands that one deck can deal beside a board."""


class Deals(NamedTuple):
    """Dealt hands: starting class, win rate, spread and final strength.

    Each array is by deal and position, and `rate` and `spread` are then by street.
    """

    start: Ints
    rate: Floats
    spread: Floats
    strength: Ints

    def part(self, which: slice | Ints) -> "Deals":
        return Deals._make(array[which] for array in self)

    def pairs(self, count: int, random: np.random.Generator) -> "Deals":
        """Picks `count` heads-up deals from deals of many hands.

        23 hands on one board make 506 pairs, and cost as much to rate as 12 heads-up deals.
        """
        boards, hands = self.start.shape
        first = random.integers(hands, size=count)
        seats = np.stack([first, (first + random.integers(1, hands, size=count)) % hands], axis=1)
        picked = hands * random.integers(boards, size=(count, 1)) + seats
        return Deals._make(array.reshape(-1, *array.shape[2:]).take(picked, axis=0) for array in self)


def deal(count: int, random: np.random.Generator, hands: int = 2) -> Deals:
    decks = random.permuted(np.tile(np.arange(52), (count, 1)), axis=1)
    return rate_deals(decks[:, 5 : 5 + 2 * hands].reshape(count, hands, 2), decks[:, :5])


def rate_deals(holes: Ints, boards: Ints) -> Deals:
    """Works out `Deals` from hole cards by deal and position, and five board cards by deal."""
    shape = holes.shape[:2]
    holes, boards = holes.reshape(-1, 2), boards.repeat(shape[1], axis=0)
    start = starting_class(holes)
    preflop = np.array([preflop_rate(number) for number in range(CLASSES)])[start]
    rates = np.stack([preflop, *(win_rates(holes, boards[:, :size]) for size in BOARD_CARDS[1:])], axis=1)
    rates = rates.reshape(*shape, 4, 2)
    strength = strengths(np.hstack([holes, boards]).astype(np.uint8)).astype(np.int64)
    return Deals(start.reshape(shape), rates[..., 0].copy(), rates[..., 1].copy(), strength.reshape(shape))
