"""Time zones by name, and times written with the name of their zone."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tablehall import Text

UTC = "UTC"
AREAS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
# People write "EST" all the year round, so each stands for a place with its summer time.
ABBREVIATIONS = {
    abbreviation: name
    for name, abbreviations in {
        UTC: "utc gmt",
        "Europe/London": "bst",
        "CET": "cet cest",
        "EET": "eet eest",
        "America/New_York": "et est edt eastern",
        "America/Chicago": "ct cdt",
        "America/Denver": "mt mdt",
        "America/Los_Angeles": "pt pst pdt pacific",
    }.items()
    for abbreviation in abbreviations.split()
}
SHARED_ABBREVIATIONS = ("ast", "cst", "ist", "mst")
_OFFSET = re.compile(r"(?:utc|gmt)([+-])0?(1[0-4]|[0-9])(?::?(00|30|45))?", re.IGNORECASE)
_WEEKDAYS = (
    *(Text("Monday"), Text("Tuesday"), Text("Wednesday"), Text("Thursday")),
    *(Text("Friday"), Text("Saturday"), Text("Sunday")),
)


def find_zone(words: str) -> str | None:
    """The name of the zone that words mean: "europe/berlin", "New York", "CET" or "UTC+2". None if there is none."""
    key = "_".join(words.lower().split())
    if offset := _OFFSET.fullmatch(key):
        return f"UTC{offset[1]}{offset[2]}" + (f":{offset[3]}" if offset[3] not in (None, "00") else "")
    return ABBREVIATIONS.get(key) or _names().get(key)


def zone_called(name: str) -> tzinfo:
    """The zone of a name that `find_zone` has given."""
    if offset := _OFFSET.fullmatch(name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return ZoneInfo(name)


def local_time(unix_time: float, zone: str) -> datetime:
    return datetime.fromtimestamp(unix_time, zone_called(zone))


def write_date(unix_time: float) -> Text:
    """The date in UTC, such as "2027-01-15"."""
    return Text.date(local_time(unix_time, UTC))


def write_time(unix_time: float, zone: str, own_zone: str | None = None) -> Text:
    """A time such as "Friday 2027-01-15 at 19:30 Europe/Berlin", and then in the reader's zone if it differs there."""
    local = local_time(unix_time, zone)
    day, date, clock = _WEEKDAYS[local.weekday()], Text.date(local), Text.date(local, "%H:%M")
    text = Text("{weekday} {date} at {clock} {zone}", weekday=day, date=date, clock=clock, zone=zone)
    if own_zone is None or (own := local_time(unix_time, own_zone)).utcoffset() == local.utcoffset():
        return text
    day, clock = _WEEKDAYS[own.weekday()], Text.date(own, "%H:%M")
    return Text("{time} ({weekday} {clock} {zone})", time=text, weekday=day, clock=clock, zone=own_zone)


@cache
def _names() -> dict[str, str]:
    """The zones by their names in lower case, and by their cities'."""
    places = sorted(name for name in available_timezones() if name.partition("/")[0] in AREAS)
    return {name.rpartition("/")[2].lower(): name for name in places} | {name.lower(): name for name in places}
