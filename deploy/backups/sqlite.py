"""Checks a copy of a SQLite database, and restores one for a hall that runs beside its operator's own server."""

import fcntl
import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from components.runtime.db.schema import REVISION
from deploy.backups import drafts, kinds
from deploy.backups.owners import Owner
from deploy.backups.sessions import delete_sessions
from migrations import upgrade
from tablehall import Failure


def url_of(database: Path) -> str:
    return f"sqlite:///{quote(str(database))}"


def check(copy: Path, backup: Path) -> None:
    """Raises a `UsageError` that names `backup` unless the copy is a whole database of a hall, and not a newer one."""
    try:
        with closing(sqlite3.connect(copy)) as connection:
            [(verdict, size)] = connection.execute(
                "SELECT quick_check, page_count * page_size"
                " FROM pragma_quick_check(1), pragma_page_count, pragma_page_size"
            )
            # SQLite reads the missing end of a last page as zeros.
            if verdict != "ok" or size != copy.stat().st_size:
                raise kinds.damaged(backup)
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "arbiters"} <= tables:
                raise kinds.foreign(backup)
            if connection.execute("SELECT 1 FROM alembic_version WHERE version_num > ?", (REVISION,)).fetchall():
                raise kinds.newer(backup)
    except sqlite3.DatabaseError:
        raise kinds.damaged(backup) from None


def restore(backup: Path, database: Path, owner: Owner) -> list[Path]:
    """Puts the backup at `database`, upgraded. Returns the files of an earlier database that it had to move aside."""
    try:
        _refuse_hall(database)
        owner.make_folder(database.parent)
        with TemporaryDirectory(dir=database.parent, prefix=drafts.PREFIX) as folder:
            (draft := Path(folder, "draft")).touch(0o600)
            shutil.copyfile(backup, draft)
            check(draft, backup)
            upgrade(url_of(draft))
            delete_sessions(url_of(draft))
            drafts.flush(draft)
            owner.take(draft)
            moved = _move_logs_aside(database)
            draft.replace(database)
    except OSError as error:
        raise Failure(f"cannot restore to {database}: {error.strerror}. Mend that, and try again.") from None
    return moved


def _refuse_hall(database: Path) -> None:
    # Every process that has the database open holds a lock on this file, even if the database has been moved.
    with suppress(FileNotFoundError), Path(f"{database}-shm").open("r+b") as shared:
        try:
            fcntl.lockf(shared, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise Failure(f"a hall is running on {database}. Stop its services first.") from None
    if os.path.lexists(database):
        raise Failure(
            f"{database} exists, and is left as it is. Move it elsewhere, with its -wal and -shm files if it has any, "
            "or name a new file in the setting 'database'."
        )


def _move_logs_aside(database: Path) -> list[Path]:
    """Renames an earlier database's logs, which SQLite would apply to the new one. They hold its last moves."""
    Path(f"{database}-shm").unlink(missing_ok=True)
    logs = [log for log in (Path(f"{database}-wal"), Path(f"{database}-journal")) if log.exists()]
    return [log.rename(f"{log}.{time.strftime('%Y%m%d-%H%M%S')}") for log in logs]
