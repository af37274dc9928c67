"""The ways in which a hand can be dealt to its end once all its players' cards are known, and who wins each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb, prod
from random import Random

from games.poker.cards import DECK
from games.poker.ranking import HIGH, OMAHA_HIGH
from games.poker.variants import Variant

SAMPLE = 2000
"""The most deals that are tried. With a sample of this size, a share is within 2.2 points, 19 times in 20."""
_EFFORT = {HIGH: 1, OMAHA_HIGH: 2}
_LOW_EFFORT = 10  # A low hand is found by trying every five cards.


@dataclass(frozen=True)
class Runouts:
    variant: Variant
    hands: Sequence[Sequence[str]]
    board: Sequence[str]
    dead: Sequence[str]
    """Cards that folded players had face up."""
    own_to_come: int
    """The cards that each player is still to get."""
    shared_to_come: int

    @cached_property
    def _unseen(self) -> list[str]:
        seen = {*self.board, *self.dead, *(card for hand in self.hands for card in hand)}
        return [card for card in DECK if card not in seen]

    @property
    def _wanted(self) -> list[int]:
        return [self.shared_to_come] + [self.own_to_come] * len(self.hands)

    @cached_property
    def _ways(self) -> int:
        wanted = self._wanted
        return prod(comb(len(self._unseen) - sum(wanted[:n]), count) for n, count in enumerate(wanted))

    @property
    def exact(self) -> bool:
        return self._ways <= SAMPLE

    @property
    def count(self) -> int:
        return min(self._ways, SAMPLE)

    @property
    def effort(self) -> int:
        """What `shares` costs, in rankings of a hold'em hand."""
        each = sum(_EFFORT.get(ranking, _LOW_EFFORT) for ranking in self.variant.rankings)
        return self.count * len(self.hands) * each

    def shares(self, pots: Sequence[Sequence[int]]) -> list[list[float]]:
        """Each hand's mean share of each pot. A pot is given as the indices of the hands that can win it."""
        won = [[0.0] * len(self.hands) for _ in pots]
        for shared, *own in _every_deal(self._unseen, self._wanted) if self.exact else self._sample():
            board, hands = [*self.board, *shared], [[*a, *b] for a, b in zip(self.hands, own, strict=True)]
            strengths = [[ranking.strength(hand, board) for hand in hands] for ranking in self.variant.rankings]
            for pot, totals in zip(pots, won, strict=True):
                parts = [winners for ranked in strengths if (winners := _best(ranked, pot))]
                for winners in parts:
                    for winner in winners:
                        totals[winner] += 1 / len(parts) / len(winners)
        return [[total / self.count for total in totals] for totals in won]

    def _sample(self) -> Iterator[list[Sequence[str]]]:
        """Random deals, seeded by the known cards, so that every player gets the same figures each time."""
        random, wanted = Random(" ".join(card for hand in (*self.hands, self.board) for card in hand)), self._wanted
        for _ in range(SAMPLE):
            cards = random.sample(self._unseen, sum(wanted))
            yield [[cards.pop() for _ in range(count)] for count in wanted]


def _every_deal(cards: Sequence[str], wanted: Sequence[int]) -> Iterator[list[Sequence[str]]]:
    """Every way to deal piles of the `wanted` sizes from the cards."""
    if not any(wanted):
        yield [()] * len(wanted)
        return
    for pile in combinations(cards, wanted[0]):
        for others in _every_deal([card for card in cards if card not in pile], wanted[1:]):
            yield [pile, *others]


def _best(strengths: Sequence[int | None], among: Sequence[int]) -> list[int]:
    """Those of these hands that are strongest. Empty if none qualifies."""
    rated = {hand: strength for hand in among if (strength := strengths[hand]) is not None}
    best = max(rated.values(), default=None)
    return [hand for hand, strength in rated.items() if strength == best]
