"""The parameter `{amount}`: a count that may be a bound, as in "at least 1,000"."""

import operator
from dataclasses import dataclass
from typing import Self

_BOUNDS = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "fewer than": operator.lt,
    "less than": operator.lt,
    "exactly": operator.eq,
}
PATTERN = rf"(?:(?:{'|'.join(_BOUNDS)}) )?(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}})"


@dataclass(frozen=True, slots=True)
class Amount:
    bound: str
    count: int

    @classmethod
    def read(cls, text: str) -> Self:
        bound, _, digits = text.rpartition(" ")
        return cls(bound or "exactly", int(digits.replace(",", "")))

    def fits(self, count: int) -> bool:
        return bool(_BOUNDS[self.bound](count, self.count))
