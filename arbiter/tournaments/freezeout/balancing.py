"""Which table of a freezeout is broken, which gives up a player, and where each goes. It knows only tables' sizes."""

import math
from collections.abc import Collection, Mapping

Sizes = Mapping[str, int]
"""How many players each table has, by id, the oldest first."""


def tables_needed(players: int, seats: int) -> int:
    return math.ceil(players / seats)


def share_of_new_table(unseated: int, tables_to_open: int, seats: int) -> int:
    """How many of those who wait go to the next table that is opened, so that all the new ones are even."""
    return min(seats, math.ceil(unseated / tables_to_open))


def table_to_break(sizes: Sizes, between_hands: Collection[str], seats: int) -> str | None:
    """The smallest table, if the others have room for its players. Of equal ones, one that can be broken at once."""
    if len(sizes) <= tables_needed(sum(sizes.values()), seats):
        return None
    return min(reversed([*sizes]), key=lambda id: (sizes[id], id not in between_hands))


def table_to_thin(sizes: Sizes, between_hands: Collection[str]) -> str | None:
    """One of the largest tables that is between hands, if it has two players more than the smallest."""
    most = max(sizes.values(), default=0)
    if most - min(sizes.values(), default=0) < 2:
        return None
    return next((id for id, size in sizes.items() if size == most and id in between_hands), None)


def destinations(sizes: Sizes, players: int) -> list[str]:
    """The table for each of so many players: always the one that is smallest by then."""
    grown, chosen = dict(sizes), []
    for _ in range(players):
        chosen.append(smallest := min(grown, key=grown.__getitem__))
        grown[smallest] += 1
    return chosen
