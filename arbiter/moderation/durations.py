"""Reads how long a sanction is to last, from the words that follow its name: "7d spamming", "for 2 hours"."""

import re

from arbiter.phrases.lengths import LENGTH, seconds_in
from tablehall import Refusal, Text
from tablehall.seconds import DAY

LONGEST_YEARS = 10
_DURATION = re.compile(rf"(?:for )?(?:((?:{LENGTH} ?)+)|for ?ever|permanently)(?:[,:]| |$)", re.IGNORECASE)
_MENTION_OF_TIME = re.compile(
    rf"^(?:until|till?)\b|\b(?:{LENGTH}|(?:min(?:ute)?|hour|day|week|month|year)s?|tonight|tomorrow)\b",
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
    seconds = seconds_in(found[1])
    if not 1 <= seconds <= LONGEST_YEARS * 365 * DAY:
        text = Text('A sanction lasts from a second to {most} years, or "forever".', most=LONGEST_YEARS)
        raise Refusal("malformed", text)
    return seconds, rest
