"""What `my data` and `erase me` do with reports and with the log of administrators' acts."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType

from sqlalchemy import Column, Connection, Executable, delete, func, or_, select, update

from arbiter.feature.personal_data import Erasure, PersonalData, first_rows
from arbiter.moderation import report_rows
from arbiter.players.pseudonyms import address_pattern
from components.runtime.db.schema import admin_log, report_lines, reports
from tablehall import Json

_EVIDENCE = "Nobody can undo an open report about themselves. It is deleted when an administrator closes it."
_TELLING = "What was reported, and where it was said, would tell who has reported it."
_ANOTHERS = "These are another person's words."


class LogData(PersonalData):
    """The acts that a member has done as an administrator, and those that were done to them."""

    columns = (admin_log.c.admin, admin_log.c.act, admin_log.c.about)

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        """The export does not say which administrator has acted."""
        shown = select(admin_log.c.id, admin_log.c.made_at, admin_log.c.act).order_by(admin_log.c.made_at, "id")
        query = shown.where(or_(admin_log.c.admin == jid, admin_log.c.about == jid))
        return {admin_log.name: first_rows(connection, query, most)}

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        """The acts stay, under the pseudonym."""
        renames = [one for column in self.columns for one in _renames(connection, column, jid, pseudonym)]
        return Erasure([partial(_execute, statements=renames)])


class ReportData(PersonalData):
    """The reports by a member and about them, and their lines in any report."""

    columns = (
        *(reports.c.reporter, reports.c.accused, reports.c.nick, reports.c.reason),
        *(report_lines.c.speaker, report_lines.c.nick, report_lines.c.words),
    )
    kept = MappingProxyType(
        dict.fromkeys((reports.c.accused, reports.c.nick, report_lines.c.speaker, report_lines.c.nick), _EVIDENCE)
    )
    withheld = MappingProxyType(
        {report_lines.c.speaker: _TELLING, report_lines.c.nick: _TELLING, report_lines.c.words: _ANOTHERS}
    )

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        """Of a report about the member it shows only that there is one: even its time could give the reporter away."""
        accused = func.coalesce(reports.c.nick, reports.c.accused).label("accused")  # A nick's address is not told.
        made = select(*reports.c["id", "made_at", "reason", "closed_at"], accused).where(reports.c.reporter == jid)
        about = select(reports.c.id, reports.c.closed_at.is_(None).label("open")).where(reports.c.accused == jid)
        return {
            "reports": first_rows(connection, made.order_by(reports.c.made_at, reports.c.id), most),
            "reported": first_rows(connection, about.order_by(reports.c.id), most),
        }

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        texts = (reports.c.reporter, reports.c.reason, report_lines.c.words)
        renames = [one for column in texts for one in _renames(connection, column, jid, pseudonym)]
        return Erasure([partial(_execute, statements=renames), partial(_erase_reported, jid=jid)])


def _erase_reported(connection: Connection, jid: str) -> None:
    """Deletes the closed reports about a member, and all their lines but those in the open ones."""
    is_about = reports.c.accused == jid
    report_rows.delete_where(connection, is_about & reports.c.closed_at.is_not(None))
    connection.execute(update(reports).where(is_about).values(is_erased=True))
    is_elsewhere = report_lines.c.report.not_in(select(reports.c.id).where(is_about))
    connection.execute(delete(report_lines).where(report_lines.c.speaker == jid, is_elsewhere))


def _renames(connection: Connection, column: Column[str], jid: str, pseudonym: str) -> Iterator[Executable]:
    """The updates that put the pseudonym wherever the whole address stands in a column's text."""
    mention, key = address_pattern(jid), column.table.primary_key
    for text, *values in connection.execute(select(column, *key).where(column.icontains(jid, autoescape=True))):
        is_row = (part == value for part, value in zip(key, values, strict=True))
        yield update(column.table).where(*is_row).values({column: mention.sub(pseudonym, text)})


def _execute(connection: Connection, statements: list[Executable]) -> None:
    for statement in statements:
        connection.execute(statement)
