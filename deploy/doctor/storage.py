"""Checks of the database: its schema, who can write its files, the room on its disk, and the ledger."""

import os
import pwd
import shlex
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, make_url
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.config.settings import Settings
from components.runtime.db import ledger
from components.runtime.db.database import connected, describe, encoding_fault, stored_revision
from components.runtime.db.schema import REVISION
from deploy.doctor.check import Check, Concern, Skipped
from tablehall import Failure

FAULTS_NAMED = 3
LEAST_FREE_BYTES = 100_000_000
AMPLE_FREE_BYTES = 1_000_000_000
MEND_FIRST = "mend the database first."


@contextmanager
def opened(settings: Settings) -> Iterator[Engine]:
    """Opens the database, and turns its errors in the block into a `Failure`."""
    try:
        with connected(settings.database) as engine:
            yield engine
    except SQLAlchemyError as error:
        raise Failure(f"cannot read the database: {describe(error)}. Restore it from a backup.") from None
    except PermissionError as error:
        raise Failure(f"cannot read {error.filename}. Run this as root, or as the hall's user.") from None


def check_database(settings: Settings) -> str:
    with opened(settings) as engine:
        revision = stored_revision(engine)
        if fault := encoding_fault(engine):
            raise Failure(fault)
        if revision != REVISION:
            advice = "Start the hall, or as its user run 'tablehall migrate' with the same --config."
            raise Failure(f"it is missing or out of date. {advice}")
        return f"{engine.name} answers, and its schema is up to date."


def check_ledger(settings: Settings, database: Check[str]) -> str:
    """Checks that the ledger of transfers accounts for every chip."""
    database.needed(MEND_FIRST)
    with opened(settings) as engine, engine.connect() as connection:
        faults = ledger.audit(connection)
    if faults:
        more = [f"and {len(faults) - FAULTS_NAMED} more"] if len(faults) > FAULTS_NAMED else []
        advice = "Stop every arbiter, keep a copy of the database, and undo any edit to it or restore a backup."
        raise Failure(f"{'; '.join(faults[:FAULTS_NAMED] + more)}. {advice}")
    return "every chip is accounted for."


def check_files(settings: Settings) -> str:
    """Checks that the hall's user can write SQLite's files. For root, that user is whoever owns their folder."""
    file = _sqlite_file(settings)
    if os.statvfs(file.parent).f_flag & os.ST_RDONLY:
        raise Failure(f"{file} is on a disk that is mounted read-only. Look for errors in the kernel's log.")
    user = os.geteuid() or file.parent.stat().st_uid
    name, groups = _name_and_groups(user)
    # The log and its index come and go.
    paths = file.parent, file, Path(f"{file}-wal"), Path(f"{file}-shm")
    if denied := [str(path) for path in paths if not _can_write(path, user, groups)]:
        listed = shlex.join(denied)
        advice = f"If that is the hall's user, run as root: chown {name} {listed} && chmod u+rw {listed}"
        raise Failure(f"the user {name} cannot write {', '.join(denied)}. {advice}")
    return f"the user {name} can write {file}."


def check_disk(settings: Settings) -> str:
    file = _sqlite_file(settings)
    free = shutil.disk_usage(file.parent).free
    found = f"{free / 1e6:,.0f} MB are free in {file.parent}"
    if free < LEAST_FREE_BYTES:
        raise Failure(f"only {found}. On a full disk every move is refused, so make room.")
    if free < max(AMPLE_FREE_BYTES, 2 * file.stat().st_size):  # A backup needs the database's size twice.
        raise Concern(f"only {found}. Make room for the database to grow, and for its backups.")
    return f"{found}."


def _sqlite_file(settings: Settings) -> Path:
    if not settings.database.startswith("sqlite:"):
        raise Skipped("PostgreSQL keeps the files.")
    if not (file := Path(make_url(settings.database).database or "").resolve()).exists():
        raise Skipped(MEND_FIRST)
    return file


def _name_and_groups(user: int) -> tuple[str, list[int]]:
    try:
        entry = pwd.getpwuid(user)
    except KeyError:  # As in a container.
        return str(user), []
    return entry.pw_name, os.getgrouplist(entry.pw_name, entry.pw_gid)


def _can_write(path: Path, user: int, groups: list[int]) -> bool:
    """Whether the user can read and write a file, or it does not exist."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return True
    if user == os.geteuid():
        return os.access(path, os.R_OK | os.W_OK) or not path.exists()
    if status.st_uid == user:
        needed = stat.S_IRUSR | stat.S_IWUSR
    else:
        needed = stat.S_IRGRP | stat.S_IWGRP if status.st_gid in groups else stat.S_IROTH | stat.S_IWOTH
    return status.st_mode & needed == needed
