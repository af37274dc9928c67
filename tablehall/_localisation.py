"""Numbers, lists, dates and durations as a language writes them. Babel is imported only when one is asked for."""

import re
from datetime import datetime
from functools import cache, lru_cache
from string import Formatter
from typing import Any

_DAY_FIELDS = {"Y": "y", "y": "y", "B": "MMMM", "b": "MMM", "m": "MM", "A": "EEEE", "a": "E", "d": "d", "e": "d"}
_FORMAT = re.compile(r"\{\w+:")
_DIRECTIVE = re.compile(r"%-?(.)")


def fill(message: str, parameters: dict[str, Any], code: str | None) -> str:
    """The message with its parameters in it. A number that has a format gets the language's separators."""
    if code and _FORMAT.search(message):
        return _Numbers(code).vformat(message, (), parameters)
    return message.format_map(parameters)


def number(value: float, spec: str, code: str) -> str:
    return format(value, spec).translate(_separators(code))


def listed(parts: list[str], word: str, code: str) -> str:
    from babel.lists import format_list

    return format_list(parts, "or" if word == "or" else "standard", locale=code)


def duration(count: float, unit: str, code: str) -> str:
    from babel.units import format_unit

    return format_unit(count, f"duration-{unit}", locale=code)


def date(when: datetime, pattern: str, code: str) -> str:
    """The fields that a pattern for `strftime` shows, in the language's own order and words."""
    from babel.dates import format_datetime

    local = format_datetime(when, _date_pattern(pattern, code), locale=code)
    return f"{local} {when:%Z}" if "%Z" in pattern else f"{local} UTC" if "UTC" in pattern else local


class _Numbers(Formatter):
    def __init__(self, code: str) -> None:
        self._code = code

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec and isinstance(value, int | float):
            return number(value, format_spec, self._code)
        return format(value, format_spec)


@cache
def _separators(code: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(code), ord("."): get_decimal_symbol(code)}


@lru_cache(256)
def _date_pattern(pattern: str, code: str) -> str:
    """CLDR's pattern for the same fields (Unicode TR35, "Matching Skeletons")."""
    from babel import Locale
    from babel.dates import match_skeleton

    known, directives = Locale.parse(code).datetime_skeletons, set(_DIRECTIVE.findall(pattern))
    fields = [field for directive, field in _DAY_FIELDS.items() if directive in directives]
    parts = []
    if fields:
        nearest = match_skeleton("".join(fields), known) or match_skeleton("".join(fields), known, True)
        day = str(known[nearest]) if nearest and len(fields) > 1 else fields[0]
        day = re.sub(r"\bE+\b", "EEEE", day) if "A" in directives else day
        parts.append(re.sub(r"\bMMM\b", "MMMM", day) if "B" in directives else day)
    if directives & {"H", "I"}:
        parts.append(str(known["Hms" if "S" in directives else "Hm"]))
    return " ".join(parts)
