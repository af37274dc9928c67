"""Limits on how often and how much, which a load test can lift."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from tablehall import Refusal


@dataclass(frozen=True, slots=True)
class Rate:
    """At most `count` at once, and `count` more in every `seconds`."""

    what: str
    count: int
    seconds: float


class Limits:
    def __init__(self, enabled: bool, monotonic: Callable[[], float]) -> None:
        self._enabled, self._monotonic = enabled, monotonic
        self._rested: dict[tuple[str, str], float] = {}  # When each allowance is whole again.
        self._sweep_at = 1000

    def wait(self, rate: Rate, who: str) -> float:
        """Takes one from an allowance and returns 0, or returns the seconds until there is one to take."""
        if not self._enabled:
            return 0
        now, key = self._monotonic(), (rate.what, who)
        rested = max(now, self._rested.get(key, now)) + rate.seconds / rate.count
        if (early := rested - now - rate.seconds) > 1e-6:
            return early
        self._rested[key] = rested
        if len(self._rested) > self._sweep_at:
            self._rested = {key: when for key, when in self._rested.items() if when > now}
            self._sweep_at = 2 * len(self._rested) + 1000
        return 0

    def spend(self, rate: Rate, who: str) -> None:
        """Takes one from an allowance, or raises a `Refusal` that says when to try again."""
        if seconds := math.ceil(self.wait(rate, who)):
            size, unit = next(
                each for each in ((3600, "hours"), (60, "minutes"), (1, "s")) if seconds > 2 * each[0] - 2
            )
            raise Refusal("limited", f"Too many {rate.what}. Try again in {math.ceil(seconds / size)} {unit}.")

    def spend_all(self, *allowances: tuple[Rate, str]) -> None:
        """Takes one from each allowance, or from none."""
        before = {key: self._rested.get(key, 0.0) for key in ((rate.what, who) for rate, who in allowances)}
        try:
            for allowance in allowances:
                self.spend(*allowance)
        except Refusal:
            self._rested.update({key: when for key, when in before.items() if key in self._rested})
            raise

    def cap(self, count: int, most: int, advice: str) -> None:
        """Refuses one more where there are `count` already."""
        if self._enabled and count >= most:
            raise Refusal("limited", advice)
