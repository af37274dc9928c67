"""Card abstraction: hands that fall between the same percentiles of win rate are played alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from games.poker.limit.betting import holdem
from games.poker.limit.isomorphism import CLASSES
from games.poker.limit.player import Floats, Ints, Spots

Shape = tuple[int, int] | None
"""How a street's hands are grouped: the number of bands of win rate, and of bands of spread within each.

None keeps all 169 starting classes apart.
"""

FINE: tuple[Shape, ...] = (None, (40, 5), (40, 4), (50, 1))


def plain(count: int = 5) -> tuple[Shape, ...]:
    """Shapes with `count` buckets on every street, by win rate alone. Five are cut at 20, 40, 60 and 80 per cent."""
    return ((count, 1),) * 4


@dataclass(frozen=True)
class Buckets:
    """The boundaries between buckets."""

    rate_cuts: Mapping[int, Floats]
    """For each street, the win rates at which bands begin. A street that is missing goes by the starting class."""
    spread_cuts: Mapping[int, Floats]
    """For each street and band of win rate, the spreads at which its buckets begin."""

    @classmethod
    def cut(cls, rate: Floats, spread: Floats, shapes: Sequence[Shape] = plain()) -> Self:
        """Finds the boundaries from the win rates and spreads of sampled hands, which are by hand and street."""
        rate_cuts, spread_cuts = {}, {}
        for street, shape in enumerate(shapes):
            if shape:
                rate_cuts[street] = _percentiles(rate[:, street], shape[0])
                bands = np.searchsorted(rate_cuts[street], rate[:, street])
                within = [_percentiles(spread[bands == band, street], shape[1]) for band in range(shape[0])]
                spread_cuts[street] = np.array(within)
        return cls(rate_cuts, spread_cuts)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        streets = [street for street in range(4) if f"rate_cuts{street}" in arrays]
        return cls(*({street: arrays[f"{name}_cuts{street}"] for street in streets} for name in ("rate", "spread")))

    def arrays(self) -> dict[str, Floats]:
        named = {"rate": self.rate_cuts, "spread": self.spread_cuts}
        return {f"{name}_cuts{street}": cuts for name, by_street in named.items() for street, cuts in by_street.items()}

    @property
    def counts(self) -> list[int]:
        """The number of buckets on each street."""
        return [
            CLASSES if (cuts := self.spread_cuts.get(street)) is None else len(cuts) * (cuts.shape[1] + 1)
            for street in range(4)
        ]

    def of(self, street: int, start: Ints, rate: Floats, spread: Floats) -> Ints:
        """The buckets of hands on one street, from 0 for the weakest."""
        if street not in self.rate_cuts:
            return start
        band = np.searchsorted(self.rate_cuts[street], rate)
        cuts = self.spread_cuts[street][band]
        found: Ints = band * (cuts.shape[-1] + 1) + (spread[..., None] > cuts).sum(axis=-1)
        return found

    def of_spots(self, spots: Spots) -> Ints:
        streets, buckets = holdem().street[spots.node], np.zeros(len(spots.node), np.int64)
        for street in set(streets.tolist()):
            here = streets == street
            buckets[here] = self.of(street, spots.start[here], spots.rate[here], spots.spread[here])
        return buckets


def _percentiles(values: Floats, bands: int) -> Floats:
    """The values that cut a sample into equal bands. Zeros for an empty sample, which ties in win rate can cause."""
    return np.quantile(values, np.arange(1, bands) / bands) if len(values) else np.zeros(bands - 1)
