"""Lets many calls share statements. For the lobby of a cluster, a statement costs far more than one more row in it."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextvars import Context
from typing import Generic, TypeVar

from sqlalchemy import Connection

from arbiter.store.journal import Journal, Row, Write, Writer, away

MOST_KEYS = 500  # In one read.

K = TypeVar("K")
T = TypeVar("T")


class SharedRead(Generic[K, T]):
    """Reads once for all who have asked during the read before. Nobody gets a read that began before they asked."""

    def __init__(self, journal: Journal, read: Callable[[set[K]], Awaitable[T]]) -> None:
        self._journal, self._read, self._reading = journal, read, asyncio.Lock()
        self._next: tuple[set[K], asyncio.Task[T]] | None = None

    async def __call__(self, keys: Iterable[K]) -> T:
        """The result of a read of these keys, and perhaps of others. Refuses if memory was dropped meanwhile."""
        if self._next is None or len(self._next[0]) >= MOST_KEYS:
            wanted: set[K] = set()
            # In a context of its own, or the first to ask would be charged for everyone's time.
            self._next = wanted, asyncio.create_task(self._take_turn(wanted), context=Context())
        wanted, reading = self._next
        wanted.update(keys)
        failures = self._journal.failures
        result = await reading
        if failures != self._journal.failures:
            raise away()
        return result

    async def _take_turn(self, wanted: set[K]) -> T:
        async with self._reading:
            if self._next and self._next[0] is wanted:
                self._next = None
            return await self._read(wanted)


def regrouped(writer: Writer, row: Row) -> Write:
    """A write that may be moved up to an earlier one of the same writer, past other regrouped writes but no others.

    So all the regrouped writes to one database table must have the same writer.
    """
    return _write_by_writer, {"writer": writer, "row": row}


def _write_by_writer(connection: Connection, writes: list[Row]) -> None:
    rows: defaultdict[Writer, list[Row]] = defaultdict(list)
    for write in writes:
        rows[write["writer"]].append(write["row"])
    for writer, its_rows in rows.items():
        writer(connection, its_rows)
