"""Seeks, sorted by rating, so that a partner is found by a binary search."""

from bisect import bisect_left, insort
from collections.abc import Callable
from typing import NamedTuple

FIRST_REACH = 100
REACH_A_SECOND = 20
NEIGHBOURS = 8  # Looked at on either side. More than one, because the nearest may be blocked.


class Seek(NamedTuple):
    """What pairing needs of a seek. Seeks sort by rating, and only those with one `key` are paired."""

    rating: float
    posted: float
    id: str
    key: str
    side: int | None
    player: str


class SeekPools:
    def __init__(self) -> None:
        self._pools: dict[str, dict[int | None, list[Seek]]] = {}

    def add(self, seek: Seek) -> None:
        insort(self._pools.setdefault(seek.key, {}).setdefault(seek.side, []), seek)

    def remove(self, seek: Seek) -> None:
        sides = self._pools[seek.key]
        del sides[seek.side][bisect_left(sides[seek.side], seek)]
        if not sides[seek.side]:
            del sides[seek.side]
        if not sides:
            del self._pools[seek.key]

    def partner(self, seek: Seek, now: float, may_pair: Callable[[Seek], bool]) -> Seek | None:
        """The seek that is nearest in rating, within a gap that widens as the earlier of the two waits."""
        fitting = []
        for side, waiting in self._pools.get(seek.key, {}).items():
            if side is None or side != seek.side:
                middle = bisect_left(waiting, seek)
                for other in waiting[max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]:
                    gap, waited = abs(other.rating - seek.rating), now - min(seek.posted, other.posted)
                    if gap <= FIRST_REACH + REACH_A_SECOND * waited and other.player != seek.player:
                        fitting.append((gap, other.posted, other))
        return next((other for *_, other in sorted(fitting) if may_pair(other)), None)
