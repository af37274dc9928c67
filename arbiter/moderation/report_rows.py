"""Reports as rows: filing, listing, reading and closing them. Each function runs in the database's thread."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from arbiter.feature.personal_data import first_rows
from arbiter.moderation.recent_talk import TalkLine
from components.runtime.db.schema import report_lines, reports
from tablehall import Json

MOST_OPEN = 1000
MOST_LINES = 90
LONGEST_REASONS = 1000

_IS_OPEN = reports.c.closed_at.is_(None)
_SHOWN = select(
    *reports.c["id", "made_at", "reporter", "accused", "nick", "reason", "times", "closed_at"],
    reports.c.table_id.label("table"),
)


class Report(NamedTuple):
    id: str
    made_at: float
    reporter: str
    accused: str
    nick: str | None
    reason: str
    table_id: str | None


def file(
    connection: Connection, report: Report, lines: Sequence[TalkLine], *, is_members: bool
) -> Literal["new", "folded", "full"]:
    """Stores a report, or adds it to the reporter's open one about the same person.

    While `MOST_OPEN` are open, only one of the hall's own members can open another.
    """
    same = reports.c.reporter == report.reporter, reports.c.accused == report.accused
    if earlier := connection.execute(select(reports).where(_IS_OPEN, *same)).first():
        both = f"{earlier.reason} / {report.reason}"
        is_told = report.reason in earlier.reason or len(both) > LONGEST_REASONS
        changes = {"reason": earlier.reason if is_told else both, "table_id": earlier.table_id or report.table_id}
        connection.execute(update(reports).where(reports.c.id == earlier.id).values(times=earlier.times + 1, **changes))
        _add_lines(connection, earlier.id, lines)
        return "folded"
    if not is_members and count_open(connection) >= MOST_OPEN:
        return "full"
    connection.execute(insert(reports).values(times=1, is_erased=False, **report._asdict()))
    _add_lines(connection, report.id, lines)
    return "new"


def _add_lines(connection: Connection, id: str, lines: Sequence[TalkLine]) -> None:
    stored = connection.execute(select(report_lines).where(report_lines.c.report == id)).all()
    had, first = {(row.said_at, row.speaker) for row in stored}, max((row.number + 1 for row in stored), default=0)
    new = [line for line in lines if (line.said_at, line.speaker) not in had][: MOST_LINES - len(stored)]
    if rows := [{"report": id, "number": number, **line._asdict()} for number, line in enumerate(new, first)]:
        connection.execute(insert(report_lines), rows)


def count_open(connection: Connection, id: str | None = None) -> int:
    """How many reports are open, of all or of those with this id."""
    return connection.scalar(select(func.count()).select_from(reports).where(_open(id))) or 0


def nicks_of_accused(connection: Connection) -> list[tuple[str, str]]:
    """Each nick that an open report shows for the one whom it is about, with their account."""
    named = select(reports.c.nick, reports.c.accused).where(_IS_OPEN)
    own_lines = (report_lines.c.report == reports.c.id) & (report_lines.c.speaker == reports.c.accused)
    spoken = select(report_lines.c.nick, reports.c.accused).join_from(reports, report_lines, own_lines).where(_IS_OPEN)
    return [(nick, account) for nick, account in connection.execute(named.union(spoken)) if nick]


def _open(id: str | None) -> ColumnElement[bool]:
    return _IS_OPEN if id is None else _IS_OPEN & (reports.c.id == id)


def latest(connection: Connection, *, closed: bool, offset: int, most: int) -> list[Json]:
    """The open reports or the closed ones, the newest first."""
    query = _SHOWN.where(~_IS_OPEN if closed else _IS_OPEN).order_by(reports.c.made_at.desc(), reports.c.id)
    return first_rows(connection, query.offset(offset), most)


def read(connection: Connection, id: str) -> tuple[Json, list[TalkLine]] | None:
    """A report and its lines, the oldest first."""
    if not (found := first_rows(connection, _SHOWN.where(reports.c.id == id), 1)):
        return None
    query = select(*report_lines.c[TalkLine._fields]).where(report_lines.c.report == id)
    return found[0], [TalkLine(*row) for row in connection.execute(query.order_by("said_at", report_lines.c.number))]


def close(connection: Connection, id: str | None, now: float) -> None:
    """Closes one open report, or with None all of them. One about someone who has been erased is deleted."""
    connection.execute(update(reports).where(_open(id)).values(closed_at=now))
    delete_where(connection, ~_IS_OPEN & reports.c.is_erased)


def delete_where(connection: Connection, which: ColumnElement[bool]) -> None:
    """Deletes reports with their lines."""
    connection.execute(delete(report_lines).where(report_lines.c.report.in_(select(reports.c.id).where(which))))
    connection.execute(delete(reports).where(which))
