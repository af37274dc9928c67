"""SQLite's commits reach the disk, and its log stays small without a checkpoint ever overlapping a write."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert, text
from sqlalchemy.exc import SQLAlchemyError

import migrations
from components.runtime.db import sqlite_file
from components.runtime.db.database import CHECKPOINT_INTERVAL, Database
from components.runtime.db.schema import sessions
from components.runtime.db.sqlite_file import LOG_BYTES, checkpoint_if_due

pytestmark = pytest.mark.as_shipped


@pytest.fixture
def file(tmp_path):
    migrations.upgrade(f"sqlite:///{tmp_path / 'hall.db'}")
    return tmp_path / "hall.db"


@pytest.fixture
def writer(file):
    """A connection that has committed enough for a checkpoint to be due. The database's file grows only by one."""
    with closing(sqlite3.connect(file, isolation_level=None, timeout=0)) as connection:
        sqlite_file.configure(connection)
        connection.execute("INSERT INTO heartbeats VALUES ('login', 0, NULL, ?)", ["x" * 2 * LOG_BYTES])
        yield connection


def log_size(file):
    return file.with_name("hall.db-wal").stat().st_size


async def test_only_heartbeats_do_without_the_disk_even_after_a_lost_connection(file):
    def settings(connection):
        names = "synchronous", "fullfsync", "checkpoint_fullfsync"
        return [connection.scalar(text(f"PRAGMA {name}")) for name in names]

    for durable, synchronous in (True, 2), (False, 1):
        with closing(Database(f"sqlite:///{file}", durable=durable)) as database:
            with pytest.raises(SQLAlchemyError):
                await database.run(lambda connection: connection.invalidate())
            assert await database.run(settings) == [synchronous, 1, 1]


def test_a_commit_makes_no_checkpoint_by_itself(file, writer):
    assert file.stat().st_size < LOG_BYTES < log_size(file)


def test_no_checkpoint_is_made_while_another_connection_writes(file, writer):
    writer.execute("BEGIN IMMEDIATE")
    checkpoint_if_due(file)
    assert file.stat().st_size < LOG_BYTES
    writer.execute("COMMIT")
    checkpoint_if_due(file)
    assert file.stat().st_size > LOG_BYTES


def test_nobody_can_write_while_a_checkpoint_is_made(file, writer, monkeypatch):
    attempts, configure = [], sqlite_file.configure

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            try:
                attempts.append(writer.execute("DELETE FROM sessions"))
            except sqlite3.OperationalError as error:
                attempts.append(error.sqlite_errorname)

    def configure_and_trace(connection):
        configure(connection)
        connection.set_trace_callback(try_to_write)

    monkeypatch.setattr(sqlite_file, "configure", configure_and_trace)
    checkpoint_if_due(file)
    assert attempts == ["SQLITE_BUSY"]
    writer.execute("INSERT INTO sessions VALUES ('ana')")
    assert log_size(file) == LOG_BYTES


@pytest.mark.parametrize("durable", [True, False])
async def test_whichever_process_writes_keeps_the_log_bounded(file, durable):
    (link := file.with_name("link.db")).symlink_to(file)
    row_bytes, sizes = 20_000, []
    with closing(Database(f"sqlite:///{link}", durable=durable)) as database:
        for number in range(300):
            row = insert(sessions).values(jid=f"{number}".ljust(row_bytes))
            await database.run(lambda connection, row=row: connection.execute(row))
            sizes.append(log_size(file))
    assert file.stat().st_size > 2 * LOG_BYTES
    assert max(sizes) < LOG_BYTES + CHECKPOINT_INTERVAL * 4 * row_bytes
