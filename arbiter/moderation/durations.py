"""Reads how long a sanction is to last, from the words that follow its name: "7d spamming", "for 2 hours"."""

import re

from tablehall import Refusal, Text

MINUTE, HOUR, DAY = 60, 3600, 86_400
LONGEST_YEARS = 10
_UNITS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|days?": DAY,
    "w|wks?|weeks?": 7 * DAY,
    "mo|months?": 30 * DAY,
    "y|yrs?|years?": 365 * DAY,
}
_ONE = "(?:an?|one) (?=[a-z]{3})"
_PART = re.compile(rf"(?:([0-9]{{1,9}}(?:\.[0-9]{{1,9}})?) ?|{_ONE})({'|'.join(_UNITS)})(?![a-z])", re.IGNORECASE)
_DURATION = re.compile(rf"(?:for )?(?:((?:{_PART.pattern} ?)+)|for ?ever|permanently)(?:[,:]| |$)", re.IGNORECASE)
_MENTION_OF_TIME = re.compile(
    rf"^(?:until|till?)\b|\b(?:{_PART.pattern}|(?:min(?:ute)?|hour|day|week|month|year)s?|tonight|tomorrow)\b",
    re.IGNORECASE,
)


def read_duration(words: str) -> tuple[float | None, str]:
    """The seconds that the words begin with, or None for no end, and the words after them.

    Raises a `Refusal` for a number that is no duration, and for a reason that speaks of time with no duration before
    it, so that a slip does not become a ban without end.
    """
    if not (found := _DURATION.match(words)):
        if re.match(r"(?:for )?[-+.]?\d", words, re.IGNORECASE):
            text = Text("That is no duration, so nothing was done.")
            raise Refusal("malformed", text.with_advice(Text('Write it like 30m, 2 hours, 7d or "forever".')))
        if _MENTION_OF_TIME.search(words):
            text = Text("It is not clear how long that is to last, so nothing was done.")
            advice = Text('Put a duration straight after the name, like 30m, 2 hours, 7d or "forever".')
            raise Refusal("malformed", text.with_advice(advice))
        return None, words
    rest = words[found.end() :].strip()
    if not found[1]:
        return None, rest
    seconds = sum(float(count or 1) * _seconds_in(unit) for count, unit in _PART.findall(found[1]))
    if not 1 <= seconds <= LONGEST_YEARS * 365 * DAY:
        text = Text('A sanction lasts from a second to {most} years, or "forever".', most=LONGEST_YEARS)
        raise Refusal("malformed", text)
    return seconds, rest


def _seconds_in(unit: str) -> int:
    return next(seconds for pattern, seconds in _UNITS.items() if re.fullmatch(pattern, unit, re.IGNORECASE))
