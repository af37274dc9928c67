"""The database, SQLite or PostgreSQL, used from a thread of its own so that the event loop never waits for a disk."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    Engine,
    Insert,
    Table,
    create_engine,
    event,
    inspect,
    literal_column,
    make_url,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from components.runtime.db.schema import REVISION
from tablehall import Failure, UsageError

T = TypeVar("T")
# Without the last three, it takes a quarter of an hour or more to notice that the server's machine has gone away.
_POSTGRESQL_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
_NOW = {"sqlite": "((julianday('now') - 2440587.5) * 86400)", "postgresql": "date_part('epoch', clock_timestamp())"}


def connect(url: str) -> Engine:
    """Returns an engine whose commits are durable, and whose errors never quote stored values, such as a deck."""
    try:
        parsed = make_url(url)
        if parsed.drivername == "sqlite":
            engine = create_engine(parsed, hide_parameters=True, connect_args={"timeout": 30})
            event.listen(engine, "connect", _configure_sqlite)
            return engine
        parsed = parsed.set(drivername="postgresql+psycopg")
        return create_engine(parsed, hide_parameters=True, connect_args=_POSTGRESQL_TIMEOUTS)
    except (ArgumentError, ValueError):
        raise UsageError("the setting 'database' is not a valid URL. Write postgresql://USER@HOST/NAME.") from None
    except ImportError:
        raise UsageError("PostgreSQL needs a driver. Install Tablehall with its 'postgres' extra.") from None


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _drop_durability(connection: Connection) -> None:
    """Makes each statement on this connection commit by itself, without waiting for the disk.

    A power cut can then lose this connection's latest writes, but no others: SQLite still syncs its checkpoints.
    """
    connection.execution_options(isolation_level="AUTOCOMMIT")  # SQLite's one write lock is not held over Python code.
    is_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("PRAGMA synchronous = NORMAL" if is_sqlite else "SET synchronous_commit = off")
    connection.commit()


def describe(error: BaseException) -> str:
    """Returns the first line of a database error. The rest is left out, because PostgreSQL may quote a row there."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0] or type(cause).__name__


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
        raise Failure(f"cannot open the database: {describe(error)}. Check the setting 'database'.") from None
    if revision and revision > REVISION:
        raise UsageError(
            f"the database is newer (schema {revision!r}) than this program (schema {REVISION!r}), "
            "and has been left as it is. Upgrade Tablehall."
        )
    return revision


def now(dialect: str) -> ColumnElement[float]:
    """The database's own clock, in Unix seconds. Components compare times by it, as their clocks may differ."""
    return literal_column(_NOW[dialect], Double[float]())


def within(connection: Connection, stamp: ColumnElement[float], seconds: float) -> ColumnElement[bool]:
    """Whether a time that was stored from `now` is within so many seconds of the present.

    One far in the future does not count, or it would seem recent for as long as the clock had been set back.
    """
    return (now(connection.dialect.name) - stamp).between(-seconds, seconds)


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
        """Raises `UsageError` if the database has not been migrated.

        With `durable` off, that is not checked, and each statement commits by itself without waiting for the disk.
        """
        self.url, self._engine = url, connect(url)
        if not durable:
            event.listen(self._engine, "engine_connect", _drop_durability)
        elif stored_revision(self._engine) != REVISION:
            self._engine.dispose()
            raise UsageError("the database is not up to date. Run 'tablehall migrate' with the same --config.")
        self._thread = ThreadPoolExecutor(1, "database")
        self._browsing = ThreadPoolExecutor(1, "browsing")
        self._connection: Connection | None = None

    def run(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Runs `work` in a transaction. The future gives its result after the commit, or raises `SQLAlchemyError`."""
        return asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)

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
