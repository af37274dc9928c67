"""A range: how likely a player is to have each holding, given what they have done."""

from array import array
from collections.abc import Iterable
from operator import mul, truediv
from typing import NamedTuple, Self

from games.poker.no_limit.holdings import Floats, Holdings

_NEVER = 1e-9  # No action rules a holding out altogether, so a range is never empty.


class _Inherited(NamedTuple):
    """The weights with which a street after the first began: of each of `PAIRS`, and their sums by holding."""

    pairs: Floats
    totals: Floats


class Range(NamedTuple):
    holdings: Holdings
    weights: Floats
    """For each holding. They add up to 1."""
    inherited: _Inherited | None = None

    def given(self, chances: Iterable[float]) -> Self:
        """The range after an action that each holding takes with this chance."""
        weights = [weight * (chance + _NEVER) for weight, chance in zip(self.weights, chances, strict=True)]
        return self._replace(weights=normalised(weights))

    def by_pair(self) -> list[float]:
        """The weight of each of `PAIRS`."""
        of_pair = self.holdings.of_pair
        totals = self.inherited.totals if self.inherited else [even * len(of_pair) for even in self.holdings.even]
        factors = [*map(truediv, self.weights, totals), 0.0]  # The last is for the pairs that the board rules out.
        each = map(factors.__getitem__, of_pair)
        return list(map(mul, each, self.inherited.pairs) if self.inherited else each)

    def on(self, holdings: Holdings) -> "Range":
        """The range on the next street."""
        pairs, totals = self.by_pair(), [1e-300] * (len(holdings.even) + 1)
        for holding, weight in zip(holdings.of_pair, pairs, strict=True):
            totals[holding] += weight
        del totals[-1]
        return Range(holdings, normalised(totals), _Inherited(array("f", pairs), array("d", totals)))

    def share(self, chances: Iterable[float]) -> float:
        """How much of the range takes an action that each holding takes with this chance."""
        return float(sum(map(mul, self.weights, chances)))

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
        """The chance that each holding is in this top share by strength. The edge is soft, since tastes differ."""
        weights, odds = self.weights, (1 - share) / (share + _NEVER)
        chances, above = [0.0] * len(weights), 0.0
        for holding in self.holdings.best_first:
            place = above + weights[holding] / 2
            ratio = odds * place / (1 + _NEVER - place)
            chances[holding] = 1 / (1 + ratio * ratio * ratio)
            above += weights[holding]
        return chances


def normalised(weights: Floats) -> Floats:
    total = sum(weights)
    return array("d", [weight / total for weight in weights])
