"""Chooses which entrants share a table, when there are more of them than seats."""

from collections import Counter
from functools import cache
from itertools import combinations, count, permutations
from math import ceil, comb
from random import Random

Match = tuple[int, ...]
"""The entrants who meet, in the order of their seats, as indices into the plan's `agents`."""

_TABLES_AN_ENTRANT = 4
_TRIES = 2000


@cache
def schedule(entrants: int, seats: int, seed: int) -> tuple[Match, ...]:
    """Tables at which every entrant sits equally often, and every two meet.

    These are all the possible tables if they are few. Otherwise they are a cyclic design: the entrants stand in a
    circle, and a few patterns each pick a table from every starting point.
    """
    if seats <= 2 or entrants == seats:
        return tuple(combinations(range(entrants), seats))
    random = Random(f"{seed} schedule")
    if comb(entrants, seats) <= _TABLES_AN_ENTRANT * entrants:
        tables = [list(table) for table in combinations(range(entrants), seats)]
    else:
        circle, patterns = random.sample(range(entrants), entrants), _patterns(entrants, seats, random)
        tables = [[circle[(start + step) % entrants] for step in one] for one in patterns for start in range(entrants)]
    # Rotating the seats leaves everyone the same neighbours, so each table has an order of its own.
    return tuple(tuple(random.sample(table, seats)) for table in tables)


def _patterns(entrants: int, seats: int, random: Random) -> list[list[int]]:
    """Sets of places on the circle, among which every distance occurs, and all about equally often.

    Two entrants meet as often as their distance occurs. There are enough patterns for that to be twice on average.
    """
    for size in count(ceil(2 * (entrants - 1) / (seats * (seats - 1)))):
        patterns = [random.sample(range(entrants), seats) for _ in range(size)]
        unevenness = _unevenness(patterns, entrants)
        for _ in range(_TRIES):
            pattern, place, step = random.choice(patterns), random.randrange(seats), random.randrange(entrants)
            if step not in pattern:
                before, pattern[place] = pattern[place], step
                if (changed := _unevenness(patterns, entrants)) <= unevenness:
                    unevenness = changed
                else:
                    pattern[place] = before
        if len(_distances(patterns, entrants)) == entrants - 1:
            break
    return patterns


def _distances(patterns: list[list[int]], entrants: int) -> Counter[int]:
    return Counter((one - other) % entrants for pattern in patterns for one, other in permutations(pattern, 2))


def _unevenness(patterns: list[list[int]], entrants: int) -> int:
    return sum(times**2 for times in _distances(patterns, entrants).values())
