"""Writes rows in the background and in batches, and lets stanzas wait until the rows before them are stored.

Login and rooms use it for who is online and who is in a room. A lost row of that kind is soon made good by the next
presence or ping. So while the database is away the stanzas do not wait, and the rows are written once it is back.
A row that the database can never hold is left out, so that it does not keep the others from being stored.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice

from sqlalchemy import Connection, Table, bindparam
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from components.runtime import metrics
from components.runtime.db.database import Database, describe, is_about_values, upsert

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
HUNG_SECONDS = 5
BATCH_ROWS = 1_000  # SQLite has one writer at a time, and a player's move may be next in line.
MOST_ROWS = 100_000

_Row = dict[str, object]
_Changes = dict[tuple[Table, tuple[object, ...]], _Row | None]


class WriteBehind:
    """Keeps only the latest change to each row. Columns named in `fixed` are written only when a row is new."""

    def __init__(self, database: Database, fixed: Collection[str] = ()) -> None:
        self._database, self._fixed = database, fixed
        self._changes: _Changes = {}
        self._changed = asyncio.Event()
        self._failing = False
        self._overflowed = False
        self._has_left_out = False
        self._waiting: deque[Callable[[], None]] = deque()

    @property
    def waiting_rows(self) -> int:
        return len(self._changes)

    def put(self, table: Table, **row: object) -> None:
        """Inserts a row, or sets these columns of it."""
        self._change(table, row, keep=True)

    def delete(self, table: Table, **key: object) -> None:
        self._change(table, key, keep=False)

    def when_stored(self, then: Callable[[], None]) -> None:
        """Calls `then` once every change so far is stored, or has failed to be. Callbacks keep their order."""
        if self._waiting or (self._changes and not self._failing):
            self._waiting.append(then)
            self._changed.set()
        else:
            then()

    def _change(self, table: Table, row: _Row, keep: bool) -> None:
        key = table, tuple(row[column.name] for column in table.primary_key)
        if len(self._changes) < MOST_ROWS or key in self._changes:
            self._changes[key] = (self._changes.get(key) or {}) | row if keep else None
            self._changed.set()
        elif not self._overflowed:
            self._overflowed = True
            log.warning("%d rows are waiting for the database. Further ones are dropped until it is back.", MOST_ROWS)

    async def run(self) -> None:
        """Writes until cancelled. Call `flush` afterwards."""
        while True:
            await self._changed.wait()
            await self.flush()
            if self._failing:
                await asyncio.sleep(RETRY_SECONDS)

    async def flush(self) -> None:
        """Writes all that is waiting. What a failed transaction held stays for the next try."""
        self._changed.clear()
        waiting, changes = len(self._waiting), iter(list(self._changes.items()))
        while batch := dict(islice(changes, BATCH_ROWS)):
            try:
                with metrics.COMMIT_SECONDS.time():
                    async with asyncio.timeout(HUNG_SECONDS):
                        await self._store(batch)
            except (SQLAlchemyError, TimeoutError) as error:
                if not self._failing:
                    log.warning("Cannot write to the database (%s); trying until it works.", describe(error))
                self._failing, waiting = True, len(self._waiting)
                self._changed.set()
                break
            self._failing = self._overflowed = False
            metrics.COMMIT_ROWS.observe(len(batch))
            for key, row in batch.items():
                if self._changes.get(key) is row:
                    self._changes.pop(key, None)
        for _ in range(min(waiting, len(self._waiting))):
            self._waiting.popleft()()

    async def _store(self, batch: _Changes) -> None:
        """Commits a batch. If the database refuses some row's values, halves the batch until that row is alone."""
        try:
            await self._database.run(partial(self._write, batch))
        except DBAPIError as error:
            if not is_about_values(error):
                raise
            if len(batch) > 1:
                changes, half = list(batch.items()), len(batch) // 2
                await self._store(dict(changes[:half]))
                await self._store(dict(changes[half:]))
            elif not self._has_left_out:
                self._has_left_out = True
                log.warning("The database cannot hold a row (%s). Such rows are left out.", describe(error))

    def _write(self, batch: _Changes, connection: Connection) -> None:
        puts: defaultdict[tuple[Table, tuple[str, ...]], list[_Row]] = defaultdict(list)
        deletions: defaultdict[Table, list[_Row]] = defaultdict(list)
        for (table, key), row in batch.items():
            if row is None:
                deletions[table].append(dict(zip(table.primary_key.columns.keys(), key, strict=True)))
            else:
                puts[table, tuple(row)].append(row)
        for table, keys in deletions.items():
            matches = (column == bindparam(column.name) for column in table.primary_key)
            connection.execute(table.delete().where(*matches), keys)
        for (table, names), rows in puts.items():
            changing = (name for name in names if name not in self._fixed and not table.c[name].primary_key)
            connection.execute(upsert(connection, table, *changing), rows)
