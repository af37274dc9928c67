"""The log of finished games, from which each reader gets every game exactly once.

An arbiter adds a game's row in the transaction that ends the game. A reader takes a batch in a transaction of its own,
and its cursor moves in that transaction, so what it writes about the batch is committed with the cursor or not at all:

    def count_games(connection: Connection) -> None:
        for game in finished_games.take(connection, "statistics", limit=100):
            ...  # Write with the same connection.

    await database.run(count_games)  # In the arbiter: journal.perform(count_games)

One serial for the whole hall would not do: on PostgreSQL two arbiters can commit their numbers out of order, and a
cursor that had passed the higher would skip the lower. One arbiter's commits are made one at a time, behind its lease.
So each arbiter numbers its own rows, and a reader has a cursor for each arbiter.
"""

import heapq
from collections.abc import Mapping, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Text, bindparam, func, insert, select

from components.runtime.db.database import upsert
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import finished_game_cursors as cursors
from components.runtime.db.schema import finished_games, tables

_COMMITTER = bindparam("committer", type_=Text)
_NEXT_SERIAL = select(func.coalesce(func.max(finished_games.c.serial), 0) + 1).where(
    finished_games.c.arbiter == _COMMITTER
)
_insert = Prepared(insert(finished_games).values(arbiter=_COMMITTER, serial=_NEXT_SERIAL.scalar_subquery()))

_CURSOR = select(cursors.c.serial).where(
    cursors.c.reader == bindparam("reader"), cursors.c.arbiter == bindparam("arbiter")
)
_UNREAD = (
    select(finished_games, tables.c.parent)
    .join(tables, tables.c.id == finished_games.c.table_id)
    .where(finished_games.c.arbiter == bindparam("arbiter"))
    .where(finished_games.c.serial > func.coalesce(_CURSOR.scalar_subquery(), 0))
    .order_by(finished_games.c.serial)
    .limit(bindparam("limit"))
)
_FIRST_ARBITER = select(func.min(finished_games.c.arbiter))
_NEXT_ARBITER = _FIRST_ARBITER.where(finished_games.c.arbiter > bindparam("after"))


class FinishedGame(NamedTuple):
    """A game that has ended, by its rules or by being aborted. Each hand of poker is one."""

    table: str
    number: int
    ended_at: float
    parent: str | None
    """What its table was opened for, such as a tournament."""


def add(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Logs games that end in this transaction, which must be a fenced commit of the arbiter that the rows name.

    Each row gives that arbiter's address as `committer`, and the game's `table_id`, `number` and `ended_at`.
    """
    _insert(connection, rows)


def take(connection: Connection, reader: str, *, limit: int) -> list[FinishedGame]:
    """Returns up to `limit` games that the named reader has not had, and moves its cursors past them.

    A new reader starts at the hall's first game. Each arbiter's games come in the order of its commits, and those of
    different arbiters by the time at which they ended. If the transaction is rolled back, the same games come again.
    Another process with the same name waits here until this transaction ends, so keep it short.
    """
    arbiters = _arbiters(connection)
    if not _unread(connection, reader, arbiters, limit=1):  # So a reader with nothing to do locks and writes nothing.
        return []
    _lock_cursors(connection, reader, arbiters)
    if batch := _unread(connection, reader, arbiters, limit):
        last = {row.arbiter: row.serial for row in batch}
        moved = [{"reader": reader, "arbiter": arbiter, "serial": serial} for arbiter, serial in last.items()]
        connection.execute(upsert(connection, cursors, "serial"), moved)
    return [FinishedGame(row.table_id, row.number, row.ended_at, row.parent) for row in batch]


def skip(connection: Connection, reader: str) -> None:
    """Moves a reader's cursors past every game that has been committed so far."""
    last = select(func.max(finished_games.c.serial))
    for arbiter in _arbiters(connection):
        serial = connection.scalar(last.where(finished_games.c.arbiter == arbiter))
        connection.execute(
            upsert(connection, cursors, "serial"), {"reader": reader, "arbiter": arbiter, "serial": serial}
        )


def latest(connection: Connection, most: int) -> list[ColumnElement[bool]]:
    """For each arbiter, the condition that finds its last `most` rows by the index."""
    mine = (finished_games.c.arbiter == arbiter for arbiter in _arbiters(connection))
    last = select(func.max(finished_games.c.serial))
    return [one & (finished_games.c.serial > connection.execute(last.where(one)).scalar_one() - most) for one in mine]


def _arbiters(connection: Connection) -> list[str]:
    """The arbiters that have logged a game, in order. It steps through the index, as DISTINCT would read every row."""
    found, following = [], connection.scalar(_FIRST_ARBITER)
    while following is not None:
        found.append(following)
        following = connection.scalar(_NEXT_ARBITER, {"after": following})
    return found


def _unread(connection: Connection, reader: str, arbiters: list[str], limit: int) -> list[Row[*tuple[Any, ...]]]:
    logs = [connection.execute(_UNREAD, {"reader": reader, "arbiter": one, "limit": limit}).all() for one in arbiters]
    # Unlike sorting, merging keeps each log's order even if a clock was set back, so a batch never leaves a gap.
    return list(islice(heapq.merge(*logs, key=attrgetter("ended_at")), limit))


def _lock_cursors(connection: Connection, reader: str, arbiters: list[str]) -> None:
    """Creates the cursors that are missing and adds 0 to the others, since SQLite locks only for a write."""
    rows = [{"reader": reader, "arbiter": arbiter, "serial": 0} for arbiter in arbiters]
    connection.execute(upsert(connection, cursors, "serial", adding=["serial"]), rows)
