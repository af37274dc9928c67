"""Reads when a tournament starts: "in 10 minutes", "on friday at 19:30 Europe/Berlin", "every monday at 7pm"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from arbiter.phrases.lengths import LENGTH, seconds_in
from arbiter.tournaments.option_words import OptionWords
from components.runtime.zones import AREAS, SHARED_ABBREVIATIONS, find_zone, local_time, write_time
from tablehall import Text
from tablehall.seconds import DAY

MOST_DAYS_AHEAD = 366

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY_OF_MONTH = "[0-9]{1,2}(?:st|nd|rd|th)?"
_YEAR = "(?: 2[0-9]{3})?"
_DATES = (
    r"(?:on )?(2[0-9]{3}-[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,2}\.[0-9]{1,2}\.(?:2[0-9]{3})?)",
    rf"(?:on )?(?:the )?({_DAY_OF_MONTH} (?:of )?{_MONTH}{_YEAR})",
    rf"(?:on )?({_MONTH} {_DAY_OF_MONTH}{_YEAR})",
    r"(?:on )?(today|tonight|tomorrow)",
)
_CLOCK = (
    r"(?:at )?(?:[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\.?|[0-9]{1,2}:[0-9]{2}|noon|midnight)"
    r"|at [0-9]{1,2}(?:[.h][0-9]{2}|h)?"
)
_EXAMPLE = "on friday at 19:30"


class Start(NamedTuple):
    at: float | None
    """In Unix time. None if the words name no time."""
    zone: str
    weekly: bool


def read_start(words: OptionWords, now: float, zone: str, *, before: float | None = None) -> Start:
    """Takes the words about the start. They are read in `zone` unless they name another. Raises a `Refusal`.

    `before` is the start that is being changed, which gives the day or the time of day if the words leave one out.
    """
    zone = _take_zone(words) or zone
    weekly = words.has("every week|each week|weekly|repeats? (?:every week|weekly)")
    repeated = words.take(rf"(?:every|each) ({_WEEKDAY})s?", rf"(?:on )?({_WEEKDAY})s(?<=days)", example=_EXAMPLE)
    weekday = repeated or words.take(rf"(?:on )?(?:this |next )?({_WEEKDAY})", example=_EXAMPLE)
    day, clock = words.take(*_DATES, example=_EXAMPLE), words.take(_CLOCK, example=_EXAMPLE)
    wait = words.take(rf"(?<!moves )in ((?:{LENGTH} ?)*{LENGTH})", example="in 10 minutes")
    if wait and (weekday or day or clock):
        raise words.wrong(Text("Give either a wait or a time of day, and not both."), "in 10 minutes")
    if wait:
        at = _checked(words, round(now + seconds_in(wait)), now, zone)
    elif weekday or day or clock:
        old = None if before is None else local_time(before, zone)
        at = _checked(words, _moment(words, weekday, day, clock, local_time(now, zone), old), now, zone)
    else:
        at = None
    return Start(at, zone, weekly or repeated is not None)


def _take_zone(words: OptionWords) -> str | None:
    """A zone's full name may stand anywhere, and a city or an abbreviation after the time of day."""
    example = "at 19:30 Europe/Berlin"
    names = (r"(?:time ?)?zone (\S+)", rf"(?:in )?((?:{'|'.join(AREAS)})/\S+|(?:utc|gmt)(?:[+-]\S*)?)")
    if named := words.take(*names, example=example):
        if (zone := find_zone(named)) is None:
            raise words.wrong(Text('There is no time zone called "{word}".', word=named), example)
        return zone
    following = words.after(rf"(?:{_CLOCK})(?: in)?")
    for city in (" ".join(following[:count]) for count in (3, 2, 1)):
        if zone := find_zone(city):
            words.take(rf"(?:in )?{re.escape(city)}(?: time)?")
            return zone
    if following and following[0].lower() in SHARED_ABBREVIATIONS:
        raise words.wrong(Text('"{word}" stands for several time zones. Name a city.', word=following[0]), example)
    return None


def _moment(
    words: OptionWords, weekday: str | None, day: str | None, clock: str | None, now: datetime, old: datetime | None
) -> float:
    """The first moment after `now` that the words fit, unless they give a whole date."""
    if clock is None and old is None:
        raise words.wrong(Text("Give a time of day too."), _EXAMPLE)
    of_day = old.time() if old and clock is None else _time_of_day(words, clock or "", evening=day == "tonight")
    if day:
        chosen = _date(words, day, now.date())
        chosen += timedelta(days=clock is not None and "midnight" in clock and day in ("today", "tonight"))
        if weekday and _WEEKDAYS[chosen.weekday()] != weekday[:3]:
            raise words.wrong(Text('{date} is not a "{word}".', date=_written(chosen), word=weekday), _EXAMPLE)
    elif old and not weekday:
        chosen = old.date()
    else:
        days = (now.date() + timedelta(days=ahead) for ahead in range(of_day <= now.time(), 8))
        chosen = next(one for one in days if not weekday or _WEEKDAYS[one.weekday()] == weekday[:3])
    local = datetime.combine(chosen, of_day, now.tzinfo)
    if datetime.fromtimestamp(local.timestamp(), now.tzinfo).time() != of_day:
        text = Text("The clocks go forward over that time on {date}, so it never comes.", date=_written(chosen))
        raise words.wrong(text, _EXAMPLE)
    return local.timestamp()


def _time_of_day(words: OptionWords, clock: str, *, evening: bool) -> time:
    if clock.endswith(("noon", "midnight")):
        return time(12 if clock.endswith("noon") else 0)
    hour, *minutes = map(int, re.findall("[0-9]+", clock))
    half = re.search(r"([ap])\.?m", clock)
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half[1] == "p")
    elif evening and 1 <= hour < 12:
        hour += 12
    elif not (half or minutes) and 1 <= hour < 12:
        raise words.wrong(Text('"{words}" may be in the morning or the evening.', words=clock), f"at {hour + 12}:00")
    try:
        return time(hour, sum(minutes))
    except ValueError:
        raise words.wrong(Text('"{words}" is no time of day.', words=clock), "at 19:30") from None


def _date(words: OptionWords, day: str, today: date) -> date:
    """The date that the words name. Without a year it is the next such day."""
    if day in ("today", "tonight", "tomorrow"):
        return today + timedelta(days=day == "tomorrow")
    numbers = [*map(int, re.findall("[0-9]+", day))]
    if month := re.search(_MONTH, day):
        numbers.insert(1, _MONTHS.index(month[0][:3]) + 1)
    of_month, of_year, *years = reversed(numbers) if "-" in day else numbers
    for year in years or (today.year, today.year + 1):
        with suppress(ValueError):
            if (found := date(year, of_year, of_month)) >= today or years:
                return found
    raise words.wrong(Text('"{words}" is not in the calendar.', words=day), "on 15 january at 19:30")


def _checked(words: OptionWords, at: float, now: float, zone: str) -> float:
    if at <= now:
        raise words.wrong(Text("That time has passed. It is now {time}.", time=write_time(now, zone)), "in 10 minutes")
    if at > now + MOST_DAYS_AHEAD * DAY:
        raise words.wrong(Text("A tournament can start up to {most} days from now.", most=MOST_DAYS_AHEAD), _EXAMPLE)
    return at


def _written(day: date) -> Text:
    return Text.date(datetime.combine(day, time.min))
