"""Who shares a table with whom."""

from collections import Counter
from itertools import combinations

import pytest

from tablehall._arena.schedule import schedule


@pytest.mark.parametrize(
    ("entrants", "seats", "size", "spread"),
    [(5, 2, 10, 0), (6, 6, 1, 0), (7, 6, 7, 0), (9, 6, 9, 1), (13, 3, 52, 0), (30, 6, 60, 2), (40, 9, 80, 2)],
)
def test_all_sit_equally_often_and_every_two_meet_about_equally_often(entrants, seats, size, spread):
    tables = schedule(entrants, seats, 0)
    assert len(set(tables)) == len(tables) == size
    assert Counter(one for table in tables for one in set(table)) == dict.fromkeys(
        range(entrants), size * seats // entrants
    )
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert len(met) == entrants * (entrants - 1) // 2
    assert max(met.values()) - min(met.values()) <= spread


def test_nobody_always_has_the_same_neighbour():
    assert len({table[table.index(0) - 1] for table in schedule(7, 6, 0) if 0 in table}) > 2
