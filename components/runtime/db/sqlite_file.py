"""Keeps a SQLite file safe: the settings of each connection, and checkpoints that never overlap a write.

Most versions of SQLite before 3.51.3 can lose a commit that restarts the write-ahead log just as another connection
begins a checkpoint (https://sqlite.org/wal.html#walresetbug). SQLite's automatic checkpoints let writers go on, so they
are turned off, and ours are made while the write lock is held. Every version is treated alike.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

LOG_BYTES = 4 * 2**20  # About the size at which SQLite would make a checkpoint by itself.

_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "fullfsync = ON",  # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore these two.
    "checkpoint_fullfsync = ON",
    "wal_autocheckpoint = 0",
    f"journal_size_limit = {LOG_BYTES}",  # A restarted log is cut back, so a larger file means a checkpoint is due.
)


def configure(connection: sqlite3.Connection) -> None:
    """Makes a new connection's commits durable, and stops it from making checkpoints by itself."""
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def checkpoint_if_due(file: Path) -> None:
    """Copies the write-ahead log into the database if it has outgrown `LOG_BYTES`, so that the next commit restarts it.

    It waits for nobody. While another connection writes, or the disk is full, it leaves the work to a later call.
    """
    with suppress(OSError, sqlite3.Error):
        if Path(f"{file.resolve()}-wal").stat().st_size <= LOG_BYTES:
            return
        # One connection would not do: it cannot make a checkpoint inside a transaction, and the modes of checkpoint
        # that ask for the write lock go on without it if it is taken.
        with closing(sqlite3.connect(file, timeout=0)) as lock, closing(sqlite3.connect(file, timeout=0)) as copier:
            configure(copier)
            lock.execute("BEGIN IMMEDIATE")
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
