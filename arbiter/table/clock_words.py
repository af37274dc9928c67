"""A clock as players write it: `5+3`, `5d3`, `3 days`, `untimed`, or in two periods `40/90+30 then 30`."""

import re
from dataclasses import replace

from tablehall import Period, Refusal, Text, TimeControl
from tablehall.seconds import DAY

MOST_MINUTES = 180
MOST_INCREMENT = 180
MOST_DAYS = 14
MOST_MOVES = 100

_MINUTES = r"\d{1,6}(?:[.,]\d{1,3})?|[.,]\d{1,3}"
_CLOCK = re.compile(rf"({_MINUTES})([+|d])(\d{{1,6}})", re.ASCII)
_DAYS = re.compile(r"(\d{1,6})(?:d|days?)", re.ASCII)
_PERIOD = rf"({_MINUTES})([+|d]\d{{1,6}})?"
_PERIODS = re.compile(rf"(\d{{1,6}})/{_PERIOD}(?::{_PERIOD})?", re.ASCII)
_SPOKEN_PERIOD = rf"((?:{_MINUTES})(?:[+|d]\d{{1,6}})?)(?: min(?:ute)?s?)?"
_SPOKEN_PERIODS = re.compile(
    rf"(?<!\S)(\d{{1,6}})(?:/| moves in ){_SPOKEN_PERIOD}"
    rf"(?:(?:,? (?:and )?then |,? |:)(?:sd/|g/)?{_SPOKEN_PERIOD})?(?!\S)",
    re.ASCII | re.IGNORECASE,
)
_PERIODS_EXAMPLE = Text('Write it like "40/90+30 then 30": 40 moves in 90 minutes, then 30 more, and 30 s a move.')


def is_clock(word: str) -> bool:
    """Whether a word in lower case is a clock of one period."""
    return word == "untimed" or bool(_CLOCK.fullmatch(word) or _DAYS.fullmatch(word))


def split_periods(words: list[str]) -> tuple[str | None, list[str]]:
    """What looks like a clock in two periods, as one word for `read_clock`, and the other words."""
    if (found := _SPOKEN_PERIODS.search(text := " ".join(words))) is None:
        return None, words
    moves, first, second = found.groups()
    word = f"{moves}/{first}:{second}" if second else f"{moves}/{first}"
    return word.lower(), f"{text[: found.start()]} {text[found.end() :]}".split()


def read_clock(word: str) -> TimeControl | None:
    """The clock for a word that `is_clock` or comes from `split_periods`. None for "untimed". Raises a `Refusal`."""
    if days := _DAYS.fullmatch(word):
        if not 1 <= int(days[1]) <= MOST_DAYS:
            text = Text('A move can have from 1 to {most} days. Write it like "3 days".', most=MOST_DAYS)
            raise Refusal("malformed", text)
        return TimeControl(delay=int(days[1]) * DAY)
    if periods := _PERIODS.fullmatch(word):
        return _read_periods(*periods.groups(""))
    return None if word == "untimed" else _read_period(word)


def _read_period(word: str) -> TimeControl:
    [(written, sign, seconds)] = _CLOCK.findall(word)
    minutes, extra = float(written.replace(",", ".")), int(seconds)
    if minutes > MOST_MINUTES or extra > MOST_INCREMENT or not (minutes or extra):
        text = Text(
            "A clock has up to {minutes} minutes, and up to {seconds} seconds more for each move. "
            'Write it like "5+3", or "untimed" for none.',
            minutes=MOST_MINUTES,
            seconds=MOST_INCREMENT,
        )
        raise Refusal("malformed", text)
    if minutes * 60 + extra < 1:
        raise Refusal("malformed", Text('A clock needs at least a second. Write it like "0.5+0".'))
    if sign == "d":
        return TimeControl(minutes * 60, delay=extra)
    return TimeControl(minutes * 60 or extra, increment=extra)


def _read_periods(moves: str, minutes: str, extra: str, later_minutes: str, later_extra: str) -> TimeControl:
    """The first period's increment goes on unless the second has its own. A delay holds for both."""
    if not later_minutes:
        raise _faulty_periods(Text("Say how many minutes are added after move {moves}.", moves=int(moves)))
    if not 1 <= int(moves) <= MOST_MOVES:
        raise _faulty_periods(Text("The first period has from 1 to {most} moves.", most=MOST_MOVES))
    if not all(1 <= 60 * float(one.replace(",", ".")) <= 60 * MOST_MINUTES for one in (minutes, later_minutes)):
        raise _faulty_periods(Text("Each period has from a second to {most} minutes.", most=MOST_MINUTES))
    extra = extra or (later_extra if later_extra.startswith("d") else "+0")
    first, second = _read_period(minutes + extra), _read_period(later_minutes + (later_extra or extra))
    if first.delay != second.delay:
        raise _faulty_periods(Text("A delay must be the same in both periods."))
    return replace(first, second=Period(int(moves), second.base, second.increment))


def _faulty_periods(fault: Text) -> Refusal:
    return Refusal("malformed", Text.joined(" ", (fault, _PERIODS_EXAMPLE)))
