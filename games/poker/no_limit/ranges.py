"""A range: how likely a player is to have each holding, given what they have done."""

from array import array
from collections.abc import Iterable
from operator import mul
from typing import NamedTuple, Self

from games.poker.no_limit.holdings import Floats, Holdings

_NEVER = 1e-9  # No action rules a holding out altogether, so a range is never empty.


class Range(NamedTuple):
    holdings: Holdings
    weights: Floats
    """For each holding. They add up to 1."""
    inherited: Floats | None = None
    """Each pair of cards' share of its holding's weight, as earlier streets left it. None before the flop."""

    def given(self, chances: Iterable[float]) -> Self:
        """The range after an action that each holding takes with this chance."""
        weights = [weight * (chance + _NEVER) for weight, chance in zip(self.weights, chances, strict=True)]
        return self._replace(weights=normalised(weights))

    def by_pair(self) -> list[float]:
        """The weight of each of `PAIRS`."""
        of_pair = self.holdings.of_pair
        if self.inherited is None:
            each = [weight / even / len(of_pair) for weight, even in zip(self.weights, self.holdings.even, strict=True)]
            return [each[holding] for holding in of_pair]
        return list(map(mul, map(self.weights.__getitem__, of_pair), self.inherited))

    def on(self, holdings: Holdings) -> "Range":
        """The range on the next street."""
        pairs, totals = self.by_pair(), [1e-300] * (len(holdings.even) + 1)
        for holding, weight in zip(holdings.of_pair, pairs, strict=True):
            totals[holding] += weight
        totals[-1] = float("inf")  # The pairs that the board rules out.
        shares = array("f", [weight / totals[holding] for holding, weight in zip(holdings.of_pair, pairs, strict=True)])
        return Range(holdings, normalised(totals[:-1]), shares)

    def share(self, chances: Iterable[float]) -> float:
        """How much of the range takes an action that each holding takes with this chance."""
        return sum(map(mul, self.weights, chances))

    def best(self, share: float, scores: Floats, free: Floats | None = None) -> list[float]:
        """The chances with which the holdings of the highest scores make up this share of the range.

        `free` is the most that each chance may be.
        """
        chances = [0.0] * len(scores)
        for holding in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
            if share <= 0:
                break
            chances[holding] = min(free[holding] if free else 1, share / (self.weights[holding] or _NEVER))
            share -= chances[holding] * self.weights[holding]
        return chances

    def near_the_top(self, share: float) -> list[float]:
        """As `best` by strength, with a soft edge, for a player who may order the holdings a little differently."""
        chances, above = [0.0] * len(self.weights), 0.0
        for holding in self.holdings.best_first:
            place = above + (weight := self.weights[holding]) / 2
            inside, outside = share * (1 - place) + _NEVER, place * (1 - share)
            chances[holding] = 1 / (1 + (outside / inside) ** 3)
            above += weight
        return chances


def normalised(weights: Floats) -> Floats:
    total = sum(weights)
    return array("d", [weight / total for weight in weights])
