"""Limits on how often and how much someone may do. The setting `limits.enabled` lifts them for a load test."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from components.runtime.refusals import CodedRefusal
from tablehall import Text


@dataclass(frozen=True, slots=True)
class Rate:
    """A token bucket: it allows a burst of `count` requests, and refills evenly by `count` in every `seconds`."""

    code: str
    """Identifies the rate within the process, and is the code of its refusal."""
    count: int
    seconds: float
    what: str = ""
    """Fills in "Too many {what}" in the refusal. Empty for a rate whose refusal nobody is shown."""


Charge = tuple[Rate, str]
"""A rate, and whose use of it a request counts as."""


class Limits:
    """What each person has used of each rate, in memory."""

    def __init__(self, enabled: bool, monotonic: Callable[[], float]) -> None:
        self._enabled, self._monotonic = enabled, monotonic
        self._full_at: dict[tuple[str, str], float] = {}  # By rate and person, when the bucket will be full again.
        self._sweep_at = 1000

    def wait(self, rate: Rate, who: str) -> float:
        """Counts one request and returns 0. If the rate is used up, returns the seconds to wait, and counts nothing."""
        if not self._enabled:
            return 0
        now, key = self._monotonic(), (rate.code, who)
        full_at = max(now, self._full_at.get(key, now)) + rate.seconds / rate.count
        if (early := full_at - now - rate.seconds) > 1e-6:
            return early
        self._full_at[key] = full_at
        if len(self._full_at) > self._sweep_at:
            self._sweep(now)
        return 0

    def overdraw(self, rate: Rate, who: str, units: float) -> None:
        """Counts units that have been used already, even beyond the rate. `check` refuses until that has refilled."""
        now, key = self._monotonic(), (rate.code, who)
        self._full_at[key] = max(now, self._full_at.get(key, now)) + units * rate.seconds / rate.count
        if len(self._full_at) > self._sweep_at:
            self._sweep(now)

    def _sweep(self, now: float) -> None:
        """Forgets the buckets that are full."""
        self._full_at = {key: when for key, when in self._full_at.items() if when > now}
        self._sweep_at = 2 * len(self._full_at) + 1000

    def spend(self, rate: Rate, who: str) -> None:
        """Counts one request, or raises a `Refusal` that says when to try again."""
        if seconds := math.ceil(self.wait(rate, who)):
            raise too_many(rate, seconds)

    def spend_all(self, *charges: Charge) -> None:
        """Counts one request against each rate and person, or raises a `Refusal` and counts it against none."""
        before = {key: self._full_at.get(key, 0.0) for key in ((rate.code, who) for rate, who in charges)}
        try:
            for charge in charges:
                self.spend(*charge)
        except CodedRefusal:
            self._full_at.update({key: when for key, when in before.items() if key in self._full_at})
            raise

    def spend_if_allowed(self, *charges: Charge) -> bool:
        """Counts one request against each rate and returns True, or else counts it against none."""
        if allowed := self.allows(*charges):
            self.spend_all(*charges)
        return allowed

    def allows(self, *charges: Charge) -> bool:
        """Whether each rate has room for one more request. Counts nothing."""
        return all(self._room(rate, who) >= 1 for rate, who in charges)

    def has_room(self, rate: Rate, who: str, units: int) -> bool:
        """Whether a rate has room for this many units at once. Counts nothing."""
        return self._room(rate, who) >= units

    def check(self, *charges: Charge) -> None:
        """Raises the `Refusal` that `spend_all` would, but counts nothing."""
        for rate, who in charges:
            if (room := self._room(rate, who)) < 1:
                raise too_many(rate, math.ceil((1 - room) * rate.seconds / rate.count))

    def spend_up_to(self, rate: Rate, who: str, wanted: int) -> int:
        """Counts as many of `wanted` units as the rate has room for, and returns how many."""
        if not self._enabled:
            return wanted
        now, key, granted = self._monotonic(), (rate.code, who), int(min(wanted, max(0, self._room(rate, who))))
        self._full_at[key] = max(now, self._full_at.get(key, now)) + granted * rate.seconds / rate.count
        return granted

    def _room(self, rate: Rate, who: str) -> float:
        """How many requests a rate would allow now."""
        if not self._enabled:
            return math.inf
        busy = max(0, self._full_at.get((rate.code, who), 0) - self._monotonic())
        return (rate.seconds - busy + 1e-6) * rate.count / rate.seconds

    def is_reached(self, count: int, most: int) -> bool:
        """Whether one more must be refused, where there are `count` already and `most` are allowed."""
        return self._enabled and count >= most


def too_many(rate: Rate, seconds: int) -> CodedRefusal:
    """The refusal for someone who has used up a rate, and may try again after so many seconds."""
    if seconds >= 2 * 3600 - 1:
        wait = Text.plural("{count} hour", "{count} hours", math.ceil(seconds / 3600))
    elif seconds >= 2 * 60 - 1:
        wait = Text.plural("{count} minute", "{count} minutes", math.ceil(seconds / 60))
    else:
        wait = Text("{seconds} s", seconds=seconds)
    # Translators: {what} is a plural with the context "too many", of any gender. {wait} is "5 s" or "2 hours".
    return CodedRefusal("limited", rate.code, Text("Too many {what}. Try again in {wait}.", what=rate.what, wait=wait))
