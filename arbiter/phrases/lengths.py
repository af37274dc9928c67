"""Lengths of time as people write them: "90s", "an hour", "1h 30m"."""

import re

from tablehall import Text
from tablehall.seconds import DAY, HOUR, MINUTE, WEEK

_UNITS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|days?": DAY,
    "w|wks?|weeks?": WEEK,
    "mo|months?": 30 * DAY,
    "y|yrs?|years?": 365 * DAY,
}
_COUNT = r"[0-9]{1,9}(?:\.[0-9]{1,9})?"
_ONE = "(?:an?|one) (?=[a-z]{3})"
_UNIT = "|".join(_UNITS)
_PARTS = re.compile(rf"(?:({_COUNT}) ?|{_ONE})({_UNIT})(?![a-z])", re.IGNORECASE)
LENGTH = rf"(?:{_COUNT} ?|{_ONE})(?:{_UNIT})(?![a-z])"
"""A pattern for one number with its unit. It has no groups."""


def seconds_in(words: str) -> float:
    """The sum of all the lengths in the words."""
    return sum(float(count or 1) * _seconds_of(unit) for count, unit in _PARTS.findall(words))


def write_length(seconds: float) -> Text:
    """A length in the largest unit of which it is a whole number."""
    whole = round(seconds)
    if whole and whole % WEEK == 0:
        return Text.plural("{count} week", "{count} weeks", whole // WEEK)
    if whole and whole % DAY == 0:
        return Text.plural("{count} day", "{count} days", whole // DAY)
    if whole and whole % HOUR == 0:
        return Text.plural("{count} hour", "{count} hours", whole // HOUR)
    if whole and whole % MINUTE == 0:
        return Text.plural("{count} minute", "{count} minutes", whole // MINUTE)
    return Text.plural("{count} second", "{count} seconds", whole)


def _seconds_of(unit: str) -> int:
    return next(seconds for pattern, seconds in _UNITS.items() if re.fullmatch(pattern, unit, re.IGNORECASE))
