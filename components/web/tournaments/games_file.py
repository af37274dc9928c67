"""The jobs that render a tournament's finished games as one file, a page at a time. They hold what spectators saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, select, tuple_

from components.runtime.db import records
from components.runtime.db.schema import pairings, tables
from components.web.export_pages import Page, render_renumbered
from tablehall import Json, Record


@dataclass(frozen=True)
class _GamesPage:
    tournament: Json
    """Its summary."""
    site: str
    limit: int
    first_number: int = 1

    def _render(self, found: Sequence[Record]) -> bytes:
        return render_renumbered(self.tournament["game"], found, self.first_number)


@dataclass(frozen=True)
class PairedGames(_GamesPage):
    """A job that renders the games of up to `limit` pairings, by round and board."""

    after: tuple[int, int, int] = (-1, 0, 0)

    def __call__(self, connection: Connection) -> Page:
        column = pairings.c
        key = column.round, column.board, column.leg
        wanted = column.tournament == self.tournament["id"], column.table_id.is_not(None), tuple_(*key) > self.after
        rows = connection.execute(select(pairings).where(*wanted).order_by(*key).limit(self.limit)).all()
        found = [
            record
            for row in rows
            for record in records.finished_games(connection, row.table_id, self.site, after=0, limit=1)
        ]
        if len(rows) < self.limit:
            return Page(self._render(found), None)
        last, number = rows[-1], self.first_number + len(found)
        return Page(self._render(found), replace(self, after=(last.round, last.board, last.leg), first_number=number))


@dataclass(frozen=True)
class DealtGames(_GamesPage):
    """A job that renders up to `limit` games of a tournament whose tables deal on, one table after another."""

    table: str = ""
    after: int = 0

    def __call__(self, connection: Connection) -> Page:
        found = records.finished_games(connection, self.table, self.site, after=self.after, limit=self.limit)
        data, rest = self._render(found), replace(self, first_number=self.first_number + len(found))
        if len(found) == self.limit:
            return Page(data, replace(rest, after=found[-1].number))
        later = select(tables.c.id).where(tables.c.parent == self.tournament["id"], tables.c.id > self.table)
        following = connection.scalar(later.order_by(tables.c.id).limit(1))
        return Page(data, replace(rest, table=following, after=0) if following else None)
