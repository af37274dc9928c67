"""Heartbeats: each component keeps rewriting one row, from which the web service reads its health and metrics."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, exists, select
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.db.database import Database, now, set_locally, upsert_in, within
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import heartbeats
from components.runtime.metrics import LOOP_LAG

BEAT_SECONDS = 0.5
SILENT_SECONDS = 2


class Beat(NamedTuple):
    trouble: str | None
    """Why the component cannot serve, if it cannot."""
    figures: str = ""
    """Its metrics, as text."""


STOPPED = Beat("stopped")
SILENT = Beat("silent: it is not running, has not reached the XMPP server, or cannot write to the database")


class Heartbeat:
    """Writes one component's row twice a second, with the `Beat` that `take` returns."""

    def __init__(self, component: str, take: Callable[[], Beat]) -> None:
        self._component, self._take = component, take
        self._due = asyncio.Event()

    def hurry(self) -> None:
        """Writes a beat at once.

        None is written before the first call. So a second process of the same name, which the XMPP server turns away,
        never overwrites the row of the first.
        """
        self._due.set()

    async def run(self, url: str) -> None:
        """Beats until cancelled, on a connection of its own, so that no beat waits for a move or delays one."""
        loop = asyncio.get_running_loop()
        await self._due.wait()
        with closing(Database(url, durable=False)) as database:
            try:
                while True:
                    self._due.clear()
                    await self._write(database, self._take())
                    timer, due = loop.call_later(BEAT_SECONDS, self._due.set), loop.time() + BEAT_SECONDS
                    await self._due.wait()
                    timer.cancel()
                    LOOP_LAG.observe(max(0, loop.time() - due))
            finally:
                await self._write(database, STOPPED)

    async def _write(self, database: Database, beat: Beat) -> None:
        def write(connection: Connection) -> None:
            _beating(connection.dialect.name)(connection, [{"component": self._component, **beat._asdict()}])

        with suppress(SQLAlchemyError):  # Readers will see that the beats have stopped.
            await database.run(write)


@cache
def _beating(dialect: str) -> Prepared:
    """The statement that writes a beat. Its commit does not wait for the disk, since a lost beat is soon replaced."""
    stamp = now(dialect)
    if dialect == "postgresql":
        stamp = select(stamp).where(set_locally("synchronous_commit", "off")).scalar_subquery()
    return Prepared(upsert_in(dialect, heartbeats, ("beat_at", *Beat._fields), ()).values(beat_at=stamp))


def is_serving(connection: Connection, jid: str, seconds: float) -> bool:
    """Whether the component with this address has beaten within so many seconds, with no trouble."""
    well = heartbeats.c.component == jid.partition(".")[0], heartbeats.c.trouble.is_(None)
    return bool(connection.scalar(select(exists().where(*well, within(connection, heartbeats.c.beat_at, seconds)))))


def read(connection: Connection) -> dict[str, Beat]:
    """Returns the latest beat of each component that has written one within `SILENT_SECONDS`."""
    fresh = within(connection, heartbeats.c.beat_at, SILENT_SECONDS)
    return {
        row.component: Beat(row.trouble, row.figures) for row in connection.execute(select(heartbeats).where(fresh))
    }
