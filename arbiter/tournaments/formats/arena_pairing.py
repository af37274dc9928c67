"""Pairs the free players of an arena: near their rank, never twice running, and with the sides shared out."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from arbiter.tournaments.model import Pairing

NEIGHBOURS = 4  # On each side by rank, among whom an opponent is sought first.
RANKS_FOR_A_SIDE = 3  # How much further off an opponent may be, to spare someone a side that they have had too often.

Pair = tuple[int, int]


class ArenaPairer:
    """Keeps each entrant's last opponent and sides. It must be given the arena's pairings in order."""

    def __init__(self, pairings: Iterable[Pairing] = ()) -> None:
        self._last: dict[int, Pairing] = {}
        self._surplus = Counter[int]()
        """By entrant, their games in the first seat less those in the second."""
        for pairing in pairings:
            self.add(pairing)

    def add(self, pairing: Pairing) -> None:
        for entrant, change in zip(pairing.entrants, (1, -1), strict=True):
            self._last[entrant] = pairing
            self._surplus[entrant] += change

    def pair(self, free: Sequence[int], ranks: Mapping[int, int], *, alone: bool = False) -> list[Pair]:
        """Pairs in the order of their seats. `free` starts with whoever has waited longest, and so chooses first.

        Two who are `alone` in the arena meet again and again.
        """
        if alone and len(free) == 2:
            return [self._seated(free[0], free[1])]
        pool = sorted((ranks[entrant], entrant) for entrant in free)
        pairs: list[Pair] = []
        left: list[int] = []
        for entrant in free:
            at = bisect_left(pool, own := (ranks[entrant], entrant))
            if pool[at : at + 1] != [own]:
                continue
            del pool[at]
            near = pool[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]
            if chosen := self._nearest(own, near) or self._nearest(own, pool):
                del pool[bisect_left(pool, chosen)]
                pairs.append((entrant, chosen[1]))
            else:
                left.append(entrant)
        if len(left) >= 2:
            self._fit_in(left[0], left[1], pairs)
        return [self._seated(*pair) for pair in pairs]

    def _nearest(self, own: tuple[int, int], others: Iterable[tuple[int, int]]) -> tuple[int, int] | None:
        """The best opponent, if there is any. Each player is given as a rank and a number."""
        rank, entrant = own

        def distance(other: tuple[int, int]) -> int:
            mine, theirs = self._surplus[entrant], self._surplus[other[1]]
            clash = min(abs(mine), abs(theirs)) if mine * theirs > 0 else 0
            return abs(rank - other[0]) + RANKS_FOR_A_SIDE * clash

        return min((other for other in others if self._may_meet(entrant, other[1])), key=distance, default=None)

    def _fit_in(self, one: int, other: int, pairs: list[Pair]) -> None:
        """Splits the latest pair that can give an opponent to each of two who may not meet."""
        for at in reversed(range(len(pairs))):
            for first, second in (pairs[at], pairs[at][::-1]):
                if self._may_meet(one, first) and self._may_meet(other, second):
                    pairs[at : at + 1] = (one, first), (other, second)
                    return

    def _may_meet(self, one: int, other: int) -> bool:
        return not any((last := self._last.get(a)) and b in last.entrants for a, b in ((one, other), (other, one)))

    def _seated(self, one: int, other: int) -> Pair:
        """The first seat goes to whoever has had it less, or else to whoever did not have it last."""

        def claim(entrant: int) -> tuple[int, bool]:
            return self._surplus[entrant], entrant in self._last and self._last[entrant].first == entrant

        return (one, other) if claim(one) <= claim(other) else (other, one)
