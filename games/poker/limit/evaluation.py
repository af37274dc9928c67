"""The strength of seven cards, in five look-ups and no branch.

A set of cards is a mask with 16 bits for each suit. One table turns a suit's bits into the sum of its ranks' keys,
with the strength of its flush, if it makes one, in the upper half of the word. Only one suit can, so the four
words add up. A second table turns the sum of keys into the strength of the ranks alone.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.evaluator import evaluate_cards

BITS = np.array([1 << (16 * (card % 4) + card // 4) for card in range(52)], np.int64)

# No two ways to hold seven ranks have the same sum of these.
_KEYS = (0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181)
_WORST = 7463  # The evaluator counts from 1, the royal flush, to 7,462.


class Lookups(NamedTuple):
    suits: NDArray[np.int64]
    ranks: NDArray[np.int16]


@cache
def lookups() -> Lookups:
    suits = np.zeros(1 << 13, np.int64)
    for bits in range(1 << 13):
        if bits.bit_count() <= 7:
            held = [rank for rank in range(13) if bits >> rank & 1]
            flush = _WORST - evaluate_cards(*(4 * rank for rank in held)) if len(held) >= 5 else 0
            suits[bits] = sum(_KEYS[rank] for rank in held) + (flush << 32)
    hands = np.array(list(combinations_with_replacement(range(13), 7)))
    hands = hands[(hands[:, :3] != hands[:, 4:]).all(axis=1)]
    offsuit = (4 * hands + np.arange(7) % 4).tolist()
    sums = np.array(_KEYS)[hands].sum(axis=1)
    ranks = np.zeros(sums.max() + 1, np.int16)
    ranks[sums] = [_WORST - evaluate_cards(*cards) for cards in offsuit]
    return Lookups(suits, ranks)


def strength(mask: Any, suits: NDArray[np.int64], ranks: NDArray[np.int16]) -> Any:
    """The strength of a mask of seven cards, from 1 to 7,462: the higher the better.

    NumPy runs this on an array of masks, and Numba on one at a time.
    """
    total = suits[mask & 0x1FFF] + suits[mask >> 16 & 0x1FFF] + suits[mask >> 32 & 0x1FFF] + suits[mask >> 48 & 0x1FFF]
    return np.maximum(ranks[total & 0xFFFFFFFF], total >> 32)
