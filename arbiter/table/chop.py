"""Shares out prizes: equally, or by what each stack is worth."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction


def equal_shares(chips: int, count: int) -> list[int]:
    """The chips in so many parts, with the odd ones in the first."""
    share, odd = divmod(chips, count)
    return [share + (index < odd) for index in range(count)]


def chop(prizes: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """What each of these stacks is paid, the biggest first. That one also gets what rounding leaves over.

    By the Independent Chip Model, a player takes the best place that is left as often as their share of the chips that
    are left. Each is paid the prize that they could then expect, so the moment at which play ends favours nobody.
    """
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
