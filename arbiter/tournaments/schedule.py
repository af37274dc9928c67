"""When things are due by the calendar: the next of a weekly series, and rounds at set times."""

from datetime import timedelta

from arbiter.tournaments.model import Tournament
from components.runtime.zones import local_time
from tablehall.seconds import DAY, WEEK

LATEST_SECONDS = 15 * 60
"""How long after its time a live start or round may still begin."""


def is_missed(tournament: Tournament, at: float | None, now: float) -> bool:
    """Whether a time is so long past that those who came for it have gone. With days for a move, nobody has to come."""
    return at is not None and now - at > LATEST_SECONDS and not tournament.terms.correspondence


def later(first: float, seconds: float, zone: str) -> float:
    """The Unix time so long after another. Whole days keep the time of day when the zone's clocks change."""
    if seconds % DAY:
        return first + seconds
    return (local_time(first, zone) + timedelta(seconds=seconds)).timestamp()


def next_week(first: float, zone: str, after: float) -> float:
    """The first time past `after` in the weekly series that began at `first`.

    Counting from the first keeps the series at its hour even after a week in which the clocks have skipped that hour.
    """
    weeks = max(1, int((after - first) // WEEK))
    while (at := later(first, weeks * WEEK, zone)) <= after:
        weeks += 1
    return at


def round_time(tournament: Tournament, round: int) -> float | None:
    """The Unix time that is set for a round. None unless rounds are at set times, or before there is a start."""
    plan = tournament.plan
    first = tournament.started_at or plan.starts_at
    if plan.round_every is None or first is None:
        return None
    if plan.starts_at and 0 <= first - plan.starts_at < plan.round_every:
        first = plan.starts_at  # After a late start, the later rounds keep the times that were announced.
    return later(first, (round - 1) * plan.round_every, plan.zone)
