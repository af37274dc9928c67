"""A club's tournaments as an iCalendar file (RFC 5545), to which a calendar program can subscribe."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone

from icalendar import Calendar, Event
from sqlalchemy import Connection, func

from components.runtime.config.settings import Settings
from components.runtime.db import clubs
from components.runtime.db import tournaments as tournament_rows
from components.runtime.db.schema import tournaments
from components.runtime.languages import Language
from components.runtime.lookalikes import tidied
from components.runtime.zones import local_time
from tablehall import Json, Text
from tablehall.wire.text import translate

PAST = timedelta(days=90)
MOST_TOURNAMENTS = 200
REFRESH = timedelta(hours=1)
_DAY, _WEEK, _YEAR = timedelta(days=1), timedelta(weeks=1), timedelta(days=366)


def club_calendar(connection: Connection, settings: Settings, name: str, language: Language) -> bytes | None:
    """The club's tournaments that have a time and are not private. None if there is no such club."""
    if clubs.summary(connection, name) is None:
        return None
    now, column = datetime.now(UTC), tournaments.c
    last_day = func.coalesce(column.ended_at, now.timestamp())
    since = (now - PAST).timestamp()
    wanted = column.club == name, ~column.private, (last_day > since) | (column.starts_at > since)
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Tablehall//Clubs//EN")
    calendar.add("method", "PUBLISH")
    # Translators: the name of a club's calendar.
    called = translate(Text("{club} at {hall}", club=name, hall=settings.hall.title), language)
    for key in ("name", "x-wr-calname"):  # RFC 7986's, and the one that most programs read.
        calendar.add(key, tidied(called))
    calendar.refresh_interval = REFRESH
    for tournament in tournament_rows.summaries(connection, *wanted, limit=MOST_TOURNAMENTS):
        for event in _events(tournament, settings, language):
            event.add("dtstamp", now)  # Of two versions of an event, a program keeps the later (RFC 5546 §2.1.5).
            calendar.add_component(event)
    calendar.add_missing_timezones(first_date=(now - _YEAR).date(), last_date=(now + 3 * _YEAR).date())
    return bytes(calendar.to_ical())


def _events(tournament: Json, settings: Settings, language: Language) -> Iterator[Event]:
    """One event for its start, one for each later round on a day of its own, and one for all the weeks that follow."""
    if (start := tournament["started_at"] or tournament["starts_at"]) is None:
        return
    id, plan, base = tournament["id"], tournament["plan"], settings.web.base
    title = translate(tournament["title"], language)
    name, page = tidied(tournament["name"] or title), f"{base}/tournaments/{id}"

    def event(uid: str, summary: str, begins: datetime, url: str, length: timedelta | None) -> Event:
        made = Event()
        made.add("uid", f"{uid}@{settings.domain}")
        made.add("summary", summary)
        made.add("description", f"{title}\n{url}")
        made.add("url", url)
        made.add("dtstart", begins)
        if length:
            made.add("duration", length)
        made.add("status", "CANCELLED" if tournament["cancelled"] else "CONFIRMED")
        made.add("sequence", int(tournament["cancelled"]))
        return made

    planned = timedelta(minutes=plan["minutes"]) if plan.get("minutes") else None
    yield event(id, name, _moment(start), page, _length(tournament) or planned)
    if (interval := timedelta(seconds=plan.get("round_every") or 0)) and not interval % _DAY:
        for number in range(2, (tournament["rounds"] or plan["rounds"] or 1) + 1):
            begins = _later(tournament["starts_at"] or start, (number - 1) * interval, plan["zone"]).astimezone(UTC)
            summary = translate(Text("{name}, round {round}", name=name, round=number), language)
            yield event(f"{id}-round-{number}", summary, begins, page, None)
    if plan.get("weekly") and tournament["status"] == "waiting":
        following = _later(start, _WEEK, plan["zone"])
        weeks = event(
            f"{tournament['series'] or id}-weekly", name, following, f"{base}/clubs/{tournament['club']}", planned
        )
        weeks.add("rrule", {"freq": "weekly"})
        yield weeks


def _later(unix_time: float, days: timedelta, zone: str) -> datetime:
    """The same hour in the zone. A bare offset has no name that calendars know, and no summer time, so it gives UTC."""
    later = local_time(int(unix_time), zone) + days
    return later.astimezone(UTC) if isinstance(later.tzinfo, timezone) else later


def _moment(unix_time: float) -> datetime:
    return datetime.fromtimestamp(int(unix_time), UTC)


def _length(tournament: Json) -> timedelta | None:
    """How long it took. A league's is left out, since it would cover weeks of the calendar."""
    if not (tournament["started_at"] and tournament["ended_at"]):
        return None
    length = _moment(tournament["ended_at"]) - _moment(tournament["started_at"])
    return length if length < _DAY else None
