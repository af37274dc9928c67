"""The jobs that render a file of finished games, a page at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from components.runtime.db import records, results
from tablehall import Record, load_game


class Page(NamedTuple):
    """A part of a file, and the job that renders the next part, or None if this is the last."""

    data: bytes
    following: "Callable[[Connection], Page] | None"


@dataclass(frozen=True)
class TablePage:
    """A job that renders up to `limit` of a table's games, from the one whose number follows `after`."""

    game: str
    site: str
    table: str
    limit: int
    after: int = 0

    def __call__(self, connection: Connection) -> Page:
        found = records.finished_games(connection, self.table, self.site, after=self.after, limit=self.limit)
        following = replace(self, after=found[-1].number) if len(found) == self.limit else None
        return Page("".join(map(load_game(self.game).export, found)).encode(), following)


@dataclass(frozen=True)
class PlayerPage:
    """A job that renders up to `limit` of a player's public games, from the one that follows `after`."""

    game: str
    site: str
    jid: str
    limit: int
    after: results.Ending = (0.0, "", 0)
    first_number: int = 1

    def __call__(self, connection: Connection) -> Page:
        endings = results.public_games(connection, self.jid, self.game, after=self.after, limit=self.limit)
        found = [
            record
            for _, table, number in endings
            for record in records.finished_games(connection, table, self.site, after=max(0, number - 1), limit=1)
            if self.jid in record.players
        ]
        data = render_renumbered(self.game, found, self.first_number)
        if len(endings) < self.limit:
            return Page(data, None)
        return Page(data, replace(self, after=endings[-1], first_number=self.first_number + len(found)))


def render_renumbered(game: str, found: Iterable[Record], first_number: int) -> bytes:
    """Renders games from several tables. They are renumbered, as some formats need the numbers in a file to differ."""
    renumbered = (replace(record, number=number) for number, record in enumerate(found, first_number))
    return "".join(map(load_game(game).export, renumbered)).encode()
