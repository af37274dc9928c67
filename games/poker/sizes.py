"""The size of a bet as people say it: in chips, in big blinds, as a multiple of the bet, or as a share of the pot."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

Unit = Literal["chips", "blinds", "bets", "pot", "least", "most"]

CHIPS = r"-?[0-9]+(?:[,.' ][0-9]+)*"
"""Anything that looks like a number of chips. `whole_chips` says whether it is one."""

_WHOLE = re.compile(r"[0-9]{1,15}|[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\1[0-9]{3}){0,3}")
# Three digits after a point or a comma may be thousands, so a multiple has at most two.
_NUMBER = r"[0-9]{1,7}(?:[.,][0-9]{1,2})?|\.[0-9]{1,2}"
_PARTS = {"half": 2, "third": 3, "quarter": 4}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
# Dictation writes small numbers as words.
_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_FROM_TWENTY = (f"{tens}-{ones}".rstrip("-") for tens in _TENS for ones in ("", *_ONES))
_SPELLED = {word: number for number, word in enumerate((*_ONES[1:], *_TEENS, *_FROM_TWENTY), 2)}
_MULTIPLES = {"twice": "2x", "double": "2x", "triple": "3x"}
_SHARE = rf"""
    (?P<over>[1-9])/(?P<under>[1-9]|10)
  | (?P<percent>{_NUMBER})\ ?(?:%|percent)
  | (?:(?P<count>{"|".join(_COUNTS)})[ -])?(?P<part>{"|".join(_PARTS)})(?(count)s?)
"""
_POT = r"(?:of\ )?(?:the\ )?pot(?:[ -]sized?)?"
_TIMES = r"\ ?(?:x|times)"
_BLINDS = r"(?:bbs?|bigs|big\ blinds?)"
_PATTERNS: list[tuple[Unit, str]] = [
    ("chips", rf"\$?(?P<chips>{CHIPS})(?:\ chips?|\$)?"),
    ("chips", rf"\$?(?P<thousands>{_NUMBER})k"),
    ("blinds", rf"(?P<times>{_NUMBER})(?:{_TIMES}(?:\ the)?)?\ ?{_BLINDS}"),
    ("bets", rf"(?P<times>{_NUMBER}){_TIMES}(?:\ it|\ the\ bet)?"),
    ("bets", rf"x(?P<times>{_NUMBER})"),
    ("pot", rf"(?:full\ )?{_POT}|pot\ it|re-?pot"),
    ("pot", rf"(?:{_SHARE})(?:[ -]?{_POT})?"),
    # "75 pot" may be a percentage that lacks its sign, so a whole number needs its "x".
    ("pot", rf"(?P<times>{_NUMBER}){_TIMES}\ ?{_POT}"),
    ("pot", rf"(?P<times>[0-9]?[.,][0-9]{{1,2}})\ ?{_POT}"),
    ("least", r"(?:the\ )?min(?:imum)?"),
    ("most", r"(?:the\ )?max(?:imum)?"),
]
_FORMS = [(unit, re.compile(pattern, re.VERBOSE)) for unit, pattern in _PATTERNS]


class Size(NamedTuple):
    unit: Unit
    times: Fraction | int | None
    """How many of the unit. None for chips that are no whole number."""


def read_size(plain: str) -> Size | None:
    """The size that normalised words name, if they name one and nothing more."""
    in_digits = _in_digits(plain)
    for unit, form in _FORMS:
        if match := form.fullmatch(plain) or form.fullmatch(in_digits):
            return Size(unit, _times(match.groupdict()))
    return None


def whole_chips(written: str) -> int | None:
    """The value of a match of `CHIPS`, which may have separators of thousands. None if it is no whole number."""
    return int(re.sub("[^0-9]", "", written)) if _WHOLE.fullmatch(written) else None


def _in_digits(plain: str) -> str:
    """The words with a number at their start in digits. A multiple must say of what: "twice" alone is talk."""
    first, _, rest = plain.partition(" ")
    if rest and first in _MULTIPLES:
        return f"{_MULTIPLES[first]} {rest}"
    second, _, after = rest.partition(" ")
    if f"{first}-{second}" in _SPELLED:
        first, rest = f"{first}-{second}", after
    return f"{_SPELLED.get(first, first)} {rest}".rstrip()


def _times(parts: dict[str, str | None]) -> Fraction | int | None:
    if chips := parts.get("chips"):
        return whole_chips(chips)
    for name, scale in (("times", 1), ("thousands", 1000), ("percent", Fraction(1, 100))):
        if number := parts.get(name):
            return Fraction(number.replace(",", ".")) * scale
    if over := parts.get("over"):
        return Fraction(f"{over}/{parts['under']}")
    if part := parts.get("part"):
        return Fraction(_COUNTS[parts["count"] or "one"], _PARTS[part])
    return 1
