"""How a component tells the web service that it is alive, and its figures: by one row, which it keeps rewriting."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, exists, select
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.db.database import Database, now, upsert_in, within
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import heartbeats
from components.runtime.metrics import LOOP_LAG

BEAT_SECONDS = 0.5
SILENT_SECONDS = 2


class Beat(NamedTuple):
    trouble: str | None
    """Why the component cannot serve, if it cannot."""
    figures: str = ""


SILENT = Beat("silent: it is not running, has not reached the XMPP server, or cannot write to the database")


class Heartbeat:
    def __init__(self, component: str, take: Callable[[], Beat]) -> None:
        self._component, self._take = component, take
        self._due = asyncio.Event()

    def hurry(self) -> None:
        """Beats at once. The first call starts the beats, so a rival that the server turns away writes none."""
        self._due.set()

    async def run(self, url: str) -> None:
        """Beats until cancelled, on a connection of its own, so that it never queues with a move."""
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
                await self._write(database, Beat("stopped"))

    async def _write(self, database: Database, beat: Beat) -> None:
        def write(connection: Connection) -> None:
            _beating(connection.dialect.name)(connection, [{"component": self._component, **beat._asdict()}])

        with suppress(SQLAlchemyError):  # The missing beat is the report.
            await database.run(write)


@cache
def _beating(dialect: str) -> Prepared:
    return Prepared(upsert_in(dialect, heartbeats, ("beat_at", *Beat._fields), ()).values(beat_at=now(dialect)))


def is_serving(connection: Connection, jid: str, seconds: float) -> bool:
    """Whether the component with this address has beaten within so many seconds, with no trouble."""
    well = heartbeats.c.component == jid.partition(".")[0], heartbeats.c.trouble.is_(None)
    return bool(connection.scalar(select(exists().where(*well, within(connection, heartbeats.c.beat_at, seconds)))))


def read(connection: Connection) -> dict[str, Beat]:
    """The latest beat of each component that has not fallen silent."""
    fresh = within(connection, heartbeats.c.beat_at, SILENT_SECONDS)
    return {
        row.component: Beat(row.trouble, row.figures) for row in connection.execute(select(heartbeats).where(fresh))
    }
