"""Commit, then speak: nothing that tells of the hall's state is sent until all that was written before it is durable.

Memory runs ahead of the database. Rows and stanzas gather in a batch while the batch before it commits, so one disk
flush serves every action of that moment. If a commit fails, memory is wrong: all that was not yet said is dropped,
those who asked are told, and the hall loads again from the database. A commit that hangs is treated alike. It may yet
succeed, but the load queues behind it, and so sees the truth either way.
"""

import asyncio
import itertools
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from time import perf_counter
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from components.runtime import costs, metrics
from components.runtime.db.database import Database, describe
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text
from tablehall.wire.xml import Xml

log = logging.getLogger(__name__)

HUNG_SECONDS = 5
AWAY = "away"
# A commit costs as much CPU as several moves, so larger batches are cheaper. In a rush, when several commits in a row
# each serve several calls, the arbiter rests: it stops reading for a moment, so that the next batch is larger.
RUSH_CALLS = 6
RUSH_COMMITS = 3  # Fewer also follow a stall of the XMPP server, whose players have waited enough.
REST_SECONDS_A_CALL = 0.001
MOST_REST_SECONDS = 0.02
_LOCK = "SELECT pg_advisory_xact_lock(key) FROM unnest(%s::bigint[]) AS key"

T = TypeVar("T")
Row = dict[str, Any]
Writer = Callable[[Connection, list[Row]], object]
Write = tuple[Writer, Row]


def away() -> Refusal:
    """The refusal while the database is away. A request that was being committed may or may not have been done."""
    text = Text("The hall cannot store anything just now. The clocks are stopped: try again shortly.")
    return CodedRefusal("unavailable", AWAY, text)


class Fence(NamedTuple):
    """What keeps a process that has lost its lease from storing or saying anything."""

    write: Callable[[], Write]
    """Gives the write with which each commit begins. That fails if this process may not write."""
    is_in_doubt: Callable[[], bool]
    """Whether the last such write is so old that the tables may have gone to another arbiter since."""


class ServerLink(NamedTuple):
    """The connection to the XMPP server."""

    send: Callable[[Xml], None]
    rest: Callable[[float], None]
    """Reads nothing for so many seconds."""


def _do(connection: Connection, rows: list[Row]) -> None:
    for row in rows:
        row["result"] = row["work"](connection)


@dataclass
class _Batch:
    """One transaction, and what waits for it."""

    writes: list[Write] = field(default_factory=list)
    accounts: set[str] = field(default_factory=set)
    stanzas: list[Xml] = field(default_factory=list)
    on_stored: list[Callable[[], None]] = field(default_factory=list)
    on_lost: list[Callable[[], None]] = field(default_factory=list)
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    seconds_waited: int = 0
    is_recheck: bool = False
    """Whether it holds back the stanzas of the batch before it until the lease has been confirmed again."""
    is_last: bool = False

    def store(self, fence: Write, connection: Connection) -> None:
        fence[0](connection, [fence[1]])
        if self.accounts and connection.dialect.name == "postgresql":  # SQLite has one writer at a time anyway.
            connection.exec_driver_sql(_LOCK, (sorted({crc32(account.encode()) for account in self.accounts}),))
        for writer, run in itertools.groupby(self.writes, itemgetter(0)):
            writer(connection, [row for _, row in run])


class Journal:
    def __init__(self, database: Database, fence: Fence, link: ServerLink, failed: Callable[[], None]) -> None:
        self._database, self._failed = database, failed
        self._fence, self._is_in_doubt = fence
        self._send, self._rest = link
        self.failures = 0
        """Counts the failed commits. Code that waits can tell by it that memory was dropped meanwhile."""
        self.is_loaded = False
        """Whether memory can be trusted: from when the hall has loaded until a commit fails. Else all is refused."""
        self._is_closed = False
        self._began = 0.0
        self._calls_in_latest_commits = deque([0], RUSH_COMMITS)
        self._open: _Batch | None = None
        self._committing: _Batch | None = None

    @property
    def waiting_rows(self) -> int:
        return sum(len(batch.writes) for batch in (self._open, self._committing) if batch)

    def write(self, writer: Writer, row: Row) -> None:
        """Stores a row, in one transaction with all else that is written in this turn of the event loop."""
        (self._open or self._begin()).writes.append((writer, row))

    def do(self, work: Callable[[Connection], object]) -> None:
        """Runs `work` in the transaction that is being gathered."""
        self.write(_do, {"work": work})

    async def perform(self, work: Callable[[Connection], T]) -> T:
        """As `do`, and returns the result once it is committed. Raises a `Refusal` if the commit fails."""
        if not self.is_loaded:
            raise away()
        failures, row = self.failures, {"work": work}
        self.write(_do, row)
        await self.flush()
        if failures != self.failures:
            raise away()
        return cast("T", row["result"])

    def lock(self, *accounts: str) -> None:
        """Keeps other arbiters off these players' profiles and ratings during the transaction that is being gathered.

        All its locks are taken first and in one order, so two transactions never wait for each other.
        """
        (self._open or self._begin()).accounts.update(accounts)

    def renew(self) -> None:
        """Makes sure that there is a commit, which renews the lease and stores hall time."""
        if self.is_loaded and self._open is None:
            self._begin()

    def close(self, last: Write) -> None:
        """Stores the write that gives up the lease. Any later batch could not pass the fence, so it is dropped."""
        batch = self._open or self._begin()
        batch.writes.append(last)
        batch.is_last = True

    def _begin(self) -> _Batch:
        self._open = _Batch()
        asyncio.get_running_loop().call_soon(self._commit)
        return self._open

    def speak(self, *stanzas: Xml) -> None:
        """Sends stanzas once all that has been written so far is stored. Only the outbox calls this."""
        if batch := self._open or self._committing:
            batch.stanzas += stanzas
        else:
            for stanza in stanzas:
                self._send(stanza)

    def when_stored(self, then: Callable[[], None]) -> None:
        """Calls back once all that has been written so far is stored."""
        if batch := self._open or self._committing:
            batch.on_stored.append(then)
        else:
            then()

    def if_lost(self, then: Callable[[], None]) -> None:
        """Calls back if what has been written and spoken so far is dropped."""
        if batch := self._open or self._committing:
            batch.on_lost.append(then)

    async def flush(self) -> None:
        """Waits until all that has been written so far is stored or dropped."""
        if batch := self._open or self._committing:
            await batch.settled.wait()

    async def read(self, query: Callable[[Connection], T], *, slow: bool = False, vital: bool = False) -> T:
        """The result of a query that sees all that was written before it. Refuses if memory was dropped meanwhile.

        A `slow` query runs on a connection of its own. A `vital` one is one without which memory is wrong, so its
        failure is treated like that of a commit.
        """
        if not self.is_loaded:
            raise away()
        failures = self.failures
        await self.flush()
        try:
            result = await (self._database.browse if slow else self._database.run)(costs.counted(query))
        except SQLAlchemyError as error:
            log.error("A query failed: %s", describe(error))
            if vital and failures == self.failures:
                self._drop(self._committing or _Batch(), "it needed that query")
            raise away() from None
        if failures != self.failures:
            raise away()
        return result

    def tick(self) -> None:
        """Is called every second, to give up a commit that hangs."""
        if batch := self._committing:
            batch.seconds_waited += 1
            if batch.seconds_waited >= HUNG_SECONDS:
                self._drop(batch, f"the database has not answered in {HUNG_SECONDS} s")

    def _drop(self, batch: _Batch, reason: str) -> None:
        log.error("A commit failed: %s", reason)
        self._discard(batch)

    def _discard(self, batch: _Batch) -> None:
        lost, self._open, self._committing = (batch, self._open or _Batch()), None, None
        was_loaded, self.is_loaded = self.is_loaded, False  # First, so that no refusal is encrypted by a lost ratchet.
        for dropped in lost:
            dropped.settled.set()
            for then in dropped.on_lost:
                then()
        self.failures += 1
        if was_loaded:
            self._failed()

    def _commit(self) -> None:
        if self._committing:
            return
        self._committing, self._open = self._open, None
        if (batch := self._committing) and self._is_closed:
            self._discard(batch)
        elif batch:
            self._is_closed = batch.is_last
            self._began = perf_counter()
            self._database.run(partial(batch.store, self._fence())).add_done_callback(partial(self._committed, batch))
            if calls := len(batch.on_lost):
                self._calls_in_latest_commits.append(calls)
                if min(self._calls_in_latest_commits) >= RUSH_CALLS:
                    self._rest(min(calls * REST_SECONDS_A_CALL, MOST_REST_SECONDS))

    def _committed(self, batch: _Batch, commit: asyncio.Future[None]) -> None:
        error = commit.exception()
        if batch is not self._committing:  # It was given up for hung.
            return
        if error:
            self._drop(batch, describe(error))
            return
        if self._is_in_doubt() and not batch.is_recheck:  # Only once, or a slow database would silence it for good.
            following = self._open or self._begin()
            following.stanzas[:0], following.is_recheck = batch.stanzas, True
        else:
            for stanza in batch.stanzas:
                self._send(stanza)
        batch.settled.set()
        metrics.COMMIT_SECONDS.observe(perf_counter() - self._began)
        metrics.COMMIT_ROWS.observe(len(batch.writes))
        self._committing = None
        self._commit()
        for then in batch.on_stored:
            then()
