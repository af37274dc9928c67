"""Commit, then speak: nothing leaves the arbiter until all that was written before it is durable.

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

from sqlalchemy import Connection, text
from sqlalchemy.exc import SQLAlchemyError

from components.runtime import metrics
from components.runtime.db.database import Database, describe
from tablehall import Refusal
from tablehall.wire.xml import Xml

log = logging.getLogger(__name__)

HUNG_SECONDS = 5
# A commit costs as much as several moves, and a move costs less among others. So in a rush the arbiter stops reading
# for a moment. Unless calls keep coming at nearly one a millisecond, each rest is shorter than the last.
RUSH_CALLS = 6
RUSH_COMMITS = 3  # In a row. A stall of the XMPP server also ends in a crowd, which must not wait again.
REST_SECONDS_A_CALL = 0.001
MOST_REST_SECONDS = 0.02
_LOCK = text("SELECT pg_advisory_xact_lock(key) FROM unnest(CAST(:keys AS bigint[])) AS key")

T = TypeVar("T")
Row = dict[str, Any]
Writer = Callable[[Connection, list[Row]], object]
Write = tuple[Writer, Row]


def away() -> Refusal:
    return Refusal("unavailable", "The hall cannot store anything just now. The clocks are stopped: try again shortly.")


class Fence(NamedTuple):
    write: Callable[[], Write]
    """The one with which each commit begins. It fails if this process may not write."""
    is_in_doubt: Callable[[], bool]
    """Whether the last one is so old that the tables may have gone to another arbiter since."""


class Line(NamedTuple):
    """To the XMPP server."""

    send: Callable[[Xml], None]
    rest: Callable[[float], None]
    """Reads nothing for so many seconds."""


def _do(connection: Connection, rows: list[Row]) -> None:
    for row in rows:
        row["result"] = row["work"](connection)


@dataclass
class _Batch:
    writes: list[Write] = field(default_factory=list)
    accounts: set[str] = field(default_factory=set)
    stanzas: list[Xml] = field(default_factory=list)
    sequels: list[Callable[[], None]] = field(default_factory=list)
    apologies: list[Callable[[], None]] = field(default_factory=list)
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    seconds_waited: int = 0
    vouches: bool = False
    """For the batch before it, whose stanzas it has taken over."""

    def store(self, fence: Write, connection: Connection) -> None:
        fence[0](connection, [fence[1]])
        if self.accounts and connection.dialect.name == "postgresql":  # SQLite has one writer at a time anyway.
            connection.execute(_LOCK, {"keys": sorted({crc32(account.encode()) for account in self.accounts})})
        for writer, run in itertools.groupby(self.writes, itemgetter(0)):
            writer(connection, [row for _, row in run])


class Journal:
    def __init__(self, database: Database, fence: Fence, line: Line, failed: Callable[[], None]) -> None:
        self._database, self._failed = database, failed
        self._fence, self._is_in_doubt = fence
        self._send, self._rest = line
        self.failures = 0
        self.halted = False
        """From a failure until the hall has loaded again. A call that has slept through the failure stops here."""
        self._began = 0.0
        self._crowds = deque([0], RUSH_COMMITS)  # The calls in the latest commits.
        self._open: _Batch | None = None
        self._committing: _Batch | None = None

    @property
    def waiting_rows(self) -> int:
        return sum(len(batch.writes) for batch in (self._open, self._committing) if batch)

    def write(self, writer: Writer, row: Row) -> None:
        """Stores a row, in one transaction with all else that is written in this turn of the event loop."""
        (self._open or self._begin()).writes.append((writer, row))

    def do(self, work: Callable[[Connection], object]) -> None:
        """As `write`, for statements that come singly."""
        self.write(_do, {"work": work})

    async def perform(self, work: Callable[[Connection], T]) -> T:
        """As `do`, and returns the result once it is committed."""
        if self.halted:
            raise away()
        failures, row = self.failures, {"work": work}
        self.write(_do, row)
        await self.flush()
        if failures != self.failures:
            raise away()
        return cast("T", row["result"])

    def lock(self, *accounts: str) -> None:
        """Keeps other arbiters off these players' books for the length of the transaction that is being gathered.

        All its locks are taken first and in one order, so two transactions never wait for each other.
        """
        (self._open or self._begin()).accounts.update(accounts)

    def renew(self) -> None:
        """Makes sure of a commit, for the sake of its fence."""
        if self._open is None:
            self._begin()

    def _begin(self) -> _Batch:
        self._open = _Batch()
        asyncio.get_running_loop().call_soon(self._commit)
        return self._open

    def speak(self, stanza: Xml) -> None:
        if batch := self._open or self._committing:
            batch.stanzas.append(stanza)
        else:
            self._send(stanza)

    def when_stored(self, then: Callable[[], None]) -> None:
        if batch := self._open or self._committing:
            batch.sequels.append(then)
        else:
            then()

    def if_lost(self, apologise: Callable[[], None]) -> None:
        """Calls back if what has been written and spoken so far is dropped."""
        if batch := self._open or self._committing:
            batch.apologies.append(apologise)

    async def flush(self) -> None:
        """Waits until all that has been written so far is stored or dropped."""
        if batch := self._open or self._committing:
            await batch.settled.wait()

    async def read(self, query: Callable[[Connection], T], *, slow: bool = False, vital: bool = False) -> T:
        """The result of a query that sees all that was written before it. Refuses if memory was dropped meanwhile.

        Memory is wrong without a `vital` one, so its failure is treated like that of a commit.
        """
        if self.halted:
            raise away()
        failures = self.failures
        await self.flush()
        try:
            result = await (self._database.browse if slow else self._database.run)(query)
        except SQLAlchemyError as error:
            log.error("A query failed: %s", describe(error))
            if vital and failures == self.failures:
                self._drop(self._committing or _Batch(), "it needed that query")
            raise away() from None
        if failures != self.failures:
            raise away()
        return result

    def tick(self) -> None:
        """A second has passed."""
        if batch := self._committing:
            batch.seconds_waited += 1
            if batch.seconds_waited >= HUNG_SECONDS:
                self._drop(batch, f"the database has not answered in {HUNG_SECONDS} s")

    def _drop(self, batch: _Batch, reason: str) -> None:
        log.error("A commit failed: %s", reason)
        lost, self._open, self._committing = (batch, self._open or _Batch()), None, None
        for dropped in lost:
            dropped.settled.set()
            for apologise in dropped.apologies:
                apologise()
        self.failures, self.halted = self.failures + 1, True
        self._failed()

    def _commit(self) -> None:
        if self._committing:
            return
        self._committing, self._open = self._open, None
        if batch := self._committing:
            self._began = perf_counter()
            self._database.run(partial(batch.store, self._fence())).add_done_callback(partial(self._committed, batch))
            if calls := len(batch.apologies):
                self._crowds.append(calls)
                if min(self._crowds) >= RUSH_CALLS:
                    self._rest(min(calls * REST_SECONDS_A_CALL, MOST_REST_SECONDS))

    def _committed(self, batch: _Batch, commit: asyncio.Future[None]) -> None:
        error = commit.exception()
        if batch is not self._committing:  # It was given up for hung.
            return
        if error:
            self._drop(batch, describe(error))
            return
        if self._is_in_doubt() and not batch.vouches:  # Only once, or a slow database would silence it for good.
            following = self._open or self._begin()
            following.stanzas[:0], following.vouches = batch.stanzas, True
        else:
            for stanza in batch.stanzas:
                self._send(stanza)
        batch.settled.set()
        metrics.COMMIT_SECONDS.observe(perf_counter() - self._began)
        metrics.COMMIT_ROWS.observe(len(batch.writes))
        self._committing = None
        self._commit()
        for then in batch.sequels:
            then()
