"""A freezeout's prize table, and the places and prizes of those who go out."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from arbiter.table.chop import equal_shares

PAID_PERCENT = 15
_SMALL_FIELDS = ((3, (100,)), (6, (65, 35)), (20, (50, 30, 20)))  # Up to so many entrants, the percentages by place.


class Placing(NamedTuple):
    entrant: int
    place: int
    shared: bool
    prize: int


@lru_cache(maxsize=64)
def prize_table(entrants: int, fee: int) -> tuple[int, ...]:
    """The prizes from first place down, which add up to all the fees. The winner gets what rounding leaves over.

    In a large field each paid place gets its fee back, and place `n` a share of the rest that goes by 1/n.
    """
    pool = entrants * fee
    if shares := next((shares for most, shares in _SMALL_FIELDS if entrants <= most), None):
        others = [pool * share // 100 for share in shares[1:]]
    else:
        paid = math.ceil(entrants * PAID_PERCENT / 100)
        first = int((pool - paid * fee) / sum(1 / place for place in range(1, paid + 1)))
        others = [fee + first // place for place in range(2, paid + 1)]
    return (pool - sum(others), *others)


def by_stack(stacks: Mapping[int, int]) -> list[list[int]]:
    """Entrants who go out together, in groups of equal stacks. The smallest stack is the first out."""
    ordered = sorted(stacks, key=lambda entrant: (stacks[entrant], entrant))
    return [list(tied) for _, tied in groupby(ordered, stacks.__getitem__)]


def placings(out: Sequence[Sequence[int]], entrants: int, fee: int) -> Iterator[Placing]:
    """The places of those who are out, given from the first group to go. A group shares its place and its prizes."""
    prizes, left = prize_table(entrants, fee), entrants
    for tied in out:
        left -= len(tied)
        for entrant, prize in zip(tied, equal_shares(sum(prizes[left : left + len(tied)]), len(tied)), strict=True):
            yield Placing(entrant, left + 1, len(tied) > 1, prize)


def place_among(stacks: Sequence[int], stack: int) -> int:
    """Where a stack stands among these, which are sorted from the smallest. Equal ones share a place."""
    return len(stacks) - bisect_right(stacks, stack) + 1
