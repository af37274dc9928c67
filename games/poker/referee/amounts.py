"""Turns a record's amounts, which may be dollars and cents, into the whole chips that the rules count, and back."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

MOST_PLACES = 8
"""Amounts are rounded to this many decimal places, which drops the noise of a program that wrote floats."""
_PLACES_OF_MONEY = 2
_BET = re.compile(r"[0-9]{1,16}(?:\.[0-9]*)?")

Amount = int | float
"""An amount as TOML gives it. Infinity stands for an unknown stack."""


@dataclass(frozen=True, slots=True)
class Unit:
    """What one chip is worth in a record: `10 ** -places`."""

    places: int

    @classmethod
    def of(cls, amounts: Iterable[Amount | Decimal]) -> Self:
        """A whole chip if all the amounts are whole. Else a cent, or their last decimal place if that is finer."""
        known = (_exact(amount) for amount in amounts if math.isfinite(amount))
        places = max((len(f"{amount:f}".partition(".")[2].rstrip("0")) for amount in known), default=0)
        return cls(places and max(places, _PLACES_OF_MONEY))

    def chips(self, amount: Amount | Decimal) -> Amount:
        """An amount in chips. An unknown stack stays infinite, and so covers every bet."""
        return int(_exact(amount).scaleb(self.places)) if math.isfinite(amount) else math.inf

    def amount(self, chips: Amount) -> Decimal:
        return Decimal(chips).scaleb(-self.places)

    def written(self, chips: Amount) -> str:
        """Chips as a person reads them: 99, or 9.50."""
        return f"{self.amount(chips):f}" if math.isfinite(chips) else "unknown"

    def number(self, chips: Amount) -> Amount | None:
        """Chips as a number for JSON, or None for an unknown stack."""
        if not math.isfinite(chips):
            return None
        whole, fraction = divmod(chips, 10**self.places)
        return float(self.amount(chips)) if fraction else int(whole)


def read_bet(word: str) -> Decimal | None:
    """The amount of a `cbr` action, or None if the word is not one."""
    return Decimal(word) if _BET.fullmatch(word) else None


def _exact(amount: Amount | Decimal) -> Decimal:
    """The amount as it was written. A float's `str` gives back any decimal of up to 15 digits."""
    return round(Decimal(str(amount)), MOST_PLACES)
