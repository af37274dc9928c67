"""Shares out the prizes of a sit-and-go that is ended early, by the Independent Chip Model.

A player takes the best place that is left as often as their share of the chips that are left. Each is paid the prize
that they could then expect, so the moment at which it ends favours nobody.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction


def chop(prizes: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """What each of these stacks is paid, the biggest first. That one also gets what rounding leaves over."""
    prizes, stacks = prizes[: len(stacks)], sorted(stacks, reverse=True)
    expected = [Fraction()] * len(stacks)
    chances = {frozenset(range(len(stacks))): Fraction(1)}  # By who has no place yet.
    for prize in prizes:
        following: defaultdict[frozenset[int], Fraction] = defaultdict(Fraction)
        for left, chance in chances.items():
            chips = sum(stacks[player] for player in left)
            for player in left:
                share = chance * stacks[player] / chips
                expected[player] += share * prize
                following[left - {player}] += share
        chances = following
    others = [int(amount) for amount in expected[1:]]
    return [sum(prizes) - sum(others), *others]
