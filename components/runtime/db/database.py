"""The database, SQLite or PostgreSQL, used from a thread of its own so that the event loop never waits for a disk.

Nothing is left in a PostgreSQL session once a transaction ends: no setting, prepared statement or lock. A pooler such
as PgBouncer may hand that session to another component, and run our next transaction in a different one.
"""

import asyncio
import itertools
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Double,
    Engine,
    Insert,
    Table,
    Text,
    case,
    cast,
    create_engine,
    event,
    func,
    inspect,
    literal_column,
    make_url,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError

from components.runtime.db import sqlite_file
from components.runtime.db.schema import REVISION
from tablehall import Failure, UsageError

log = logging.getLogger(__name__)

T = TypeVar("T")
CHECKPOINT_INTERVAL = 20
"""On SQLite, the number of transactions from one look at the size of the write-ahead log to the next."""
# Without the last three, it takes a quarter of an hour or more to notice that the server's machine has gone away.
_POSTGRESQL_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
_NOW = {"sqlite": "((julianday('now') - 2440587.5) * 86400)", "postgresql": "date_part('epoch', clock_timestamp())"}


def connect(url: str) -> Engine:
    """Returns an engine whose errors never quote stored values, such as a deck.

    Its commits are durable on SQLite. On PostgreSQL that is up to the server, unless they evaluate `durable_commit`.
    """
    try:
        parsed = make_url(url)
        if parsed.drivername == "sqlite":
            engine = create_engine(parsed, hide_parameters=True, connect_args={"timeout": 30})
            event.listen(engine, "connect", lambda connection, _: sqlite_file.configure(connection))
            return engine
        return create_engine(
            parsed.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            isolation_level="READ COMMITTED",  # Our locking counts on it, and the server's default may be another.
            connect_args={**_POSTGRESQL_TIMEOUTS, "client_encoding": "UTF8", "prepare_threshold": None},
        )
    except (ArgumentError, ValueError):
        raise UsageError("the setting 'database' is not a valid URL. Write postgresql://USER@HOST/NAME.") from None
    except ImportError:
        raise UsageError("PostgreSQL needs a driver. Install Tablehall with its 'postgres' extra.") from None


@contextmanager
def connected(url: str) -> Iterator[Engine]:
    """As `connect`, for the length of a block, after which the engine's connections are closed."""
    engine = connect(url)
    try:
        yield engine
    finally:
        engine.dispose()


def set_locally(setting: str, value: str | ColumnElement[str]) -> ColumnElement[bool]:
    """A condition that is always true, and changes a setting of PostgreSQL until the end of the transaction.

    As part of another statement, it saves the round trip that `SET LOCAL` would take.
    """
    return func.set_config(setting, value, True).is_not(None)


def durable_commit() -> ColumnElement[bool]:
    """As `set_locally`, to make the commit wait for the disk even where `synchronous_commit` is off by default.

    Its other values all wait for the disk. They are kept, since they also say how long to wait for a replica.
    """
    default = func.current_setting("synchronous_commit")
    return set_locally("synchronous_commit", case((default == "off", "on"), else_=default))


def _drop_durability(connection: Connection) -> None:
    """Makes each statement on this connection commit by itself, and on SQLite without waiting for the disk.

    A power cut can then lose this connection's latest writes, but no others: SQLite still syncs its checkpoints.
    """
    connection.execution_options(isolation_level="AUTOCOMMIT")  # SQLite's one write lock is not held over Python code.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
        connection.commit()


def describe(error: BaseException) -> str:
    """Returns the first line of a database error. The rest is left out, because PostgreSQL may quote a row there."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0] or type(cause).__name__


def cannot_open(url: URL | str, error: DBAPIError) -> Failure:
    """The failure of a program that finds no database at its start. Its status tells a service manager to try again.

    It does not wait, because the driver reports a wrong setting and a server that is down as the same error.
    """
    advice = "" if make_url(url).drivername == "sqlite" else "that PostgreSQL is running, and "
    return Failure(f"cannot open the database: {describe(error)}. Check {advice}the setting 'database'.")


def is_about_values(error: DBAPIError) -> bool:
    """Whether PostgreSQL refused a statement for its values, so that trying them again is useless.

    That is a data error, such as a character that the encoding lacks, or a limit (class 54), such as a key's length.
    """
    return isinstance(error, DataError) or str(getattr(error.orig, "sqlstate", "")).startswith("54")


def stored_revision(engine: Engine) -> str | None:
    """Returns the revision of the stored schema, or None if there is none yet.

    Raises `UsageError` if it is newer than this program's, and `Failure` if the database cannot be opened.
    """
    if engine.name == "sqlite" and not Path(engine.url.database or "").exists():
        return None
    try:
        with engine.connect() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    except DBAPIError as error:
        raise cannot_open(engine.url, error) from None
    if revision and revision > REVISION:
        raise UsageError(
            f"the database is newer (schema {revision!r}) than this program (schema {REVISION!r}), "
            "and has been left as it is. Upgrade Tablehall."
        )
    return revision


def encoding_fault(engine: Engine) -> str | None:
    """Returns what is wrong and how to mend it if the database is not in UTF-8, and otherwise None."""
    if engine.name == "sqlite":
        return None
    try:
        with engine.connect() as connection:
            encoding = connection.scalar(text("SHOW server_encoding"))
    except DBAPIError as error:
        raise cannot_open(engine.url, error) from None
    if encoding == "UTF8":
        return None
    return (
        f"the database's encoding is {encoding}, in which one player's address or words can make it fail for everyone. "
        "Run 'createdb --encoding=UTF8 --locale=C --template=template0 NAME', restore a backup into that if you have "
        "a hall already, and name it in the setting 'database'."
    )


def now(dialect: str) -> ColumnElement[float]:
    """The database's own clock, in Unix seconds. Components compare times by it, as their clocks may differ."""
    return literal_column(_NOW[dialect], Double[float]())


def within(connection: Connection, stamp: ColumnElement[float], seconds: float) -> ColumnElement[bool]:
    """Whether a time that was stored from `now` is within so many seconds of the present.

    One far in the future does not count, or it would seem recent for as long as the clock had been set back.
    """
    return (now(connection.dialect.name) - stamp).between(-seconds, seconds)


def mentions(column: ColumnElement[Any], jid: str) -> ColumnElement[bool]:
    """Whether an address is one of the strings in a JSON column. No index serves this."""
    return cast(column, Text).contains(json.dumps(jid), autoescape=True)


def upsert(connection: Connection, table: Table, *changing: str, adding: Sequence[str] = ()) -> Insert:
    """An insert that, where the key is taken, sets the `changing` columns instead, and adds to the `adding` ones."""
    return upsert_in(connection.dialect.name, table, changing, tuple(adding))


@cache  # Building the statement costs more than running it.
def upsert_in(dialect: str, table: Table, changing: tuple[str, ...], adding: tuple[str, ...]) -> Insert:
    """As `upsert`, for a dialect that is given by name. With no `changing` columns, an existing row is left alone."""
    insert = (sqlite.insert if dialect == "sqlite" else postgresql.insert)(table)
    if not changing:
        return insert.on_conflict_do_nothing()
    changes: dict[str, object] = {name: insert.excluded[name] for name in changing}
    changes |= {name: table.c[name] + insert.excluded[name] for name in adding}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


class Database:
    """Runs transactions one after another, in the order in which they were asked for."""

    def __init__(self, url: str, *, durable: bool = True) -> None:
        """Raises `UsageError` if the database has not been migrated, and logs a warning if it is not in UTF-8.

        With `durable` off, neither is checked, and each statement commits by itself. On SQLite it then does not wait
        for the disk; on PostgreSQL a statement asks for that with `set_locally`.
        """
        self.url, self._engine = url, connect(url)
        if not durable:
            event.listen(self._engine, "engine_connect", _drop_durability)
        elif stored_revision(self._engine) != REVISION:
            self._engine.dispose()
            raise UsageError("the database is not up to date. Run 'tablehall migrate' with the same --config.")
        elif fault := encoding_fault(self._engine):
            log.warning("The hall is at risk: %s", fault)
        self._sqlite_file = Path(self._engine.url.database or "") if self._engine.name == "sqlite" else None
        self._transactions = itertools.count()
        self._thread = ThreadPoolExecutor(1, "database")
        self._browsing = ThreadPoolExecutor(1, "browsing")
        self._connection: Connection | None = None

    def run(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Runs `work` in a transaction. The future gives its result after the commit, or raises `SQLAlchemyError`."""
        result = asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)
        if self._sqlite_file and next(self._transactions) % CHECKPOINT_INTERVAL == 0:
            self._thread.submit(sqlite_file.checkpoint_if_due, self._sqlite_file)
        return result

    def browse(self, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        """As `run`, for a long read. It has a connection of its own, so that no move waits behind it."""

        def read() -> T:
            with self._engine.connect() as connection:
                return query(connection)

        return asyncio.get_running_loop().run_in_executor(self._browsing, read)

    def _transact(self, work: Callable[[Connection], T]) -> T:
        if self._connection is None:
            self._connection = self._engine.connect()
        try:
            with self._connection.begin():
                return work(self._connection)
        finally:
            if self._connection.invalidated:  # The link was lost, so the next transaction connects again.
                self._connection.close()
                self._connection = None

    def close(self) -> None:
        """Waits for the transactions that were asked for, and then closes the connections."""
        self._thread.shutdown()
        self._browsing.shutdown(cancel_futures=True)
        if self._connection is not None:
            self._connection.close()
        self._engine.dispose()
