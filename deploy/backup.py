"""`tablehall backup`: writes a consistent snapshot of the database to one file, while the hall runs."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from components.runtime.config.settings import load
from deploy.options import Config
from tablehall import Failure, UsageError

if TYPE_CHECKING:
    from sqlalchemy import URL, Engine


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], config: Config = None) -> None:
    """Copy the database to a file, even while the hall runs."""
    restorer = write_backup(load(config).database, file)
    print(f"The database is copied to {file}. It holds the decks of live hands, so keep it private.")
    print(f"It is restored with {restorer}.")


def write_backup(url: str, file: Path) -> str:
    """Copies the database to a file that only its owner can read, and returns the name of the program that restores it.

    The file appears whole, and never replaces another.
    """
    from sqlalchemy.exc import DBAPIError  # SQLAlchemy is slow to import, and `--help` loads every command.

    from components.runtime.db.database import connect, describe, stored_revision

    if os.path.lexists(file):
        raise UsageError(f"{file} exists, and is left as it is. Name a new file.")
    engine = connect(url)
    try:
        if stored_revision(engine) is None:
            raise UsageError("the database holds no hall. Check the setting 'database'.")
        with TemporaryDirectory(dir=file.absolute().parent, prefix=".backup-") as folder:
            (draft := Path(folder, "draft")).touch(0o600)
            restorer = _copy(engine, draft)
            _flush(draft)
            draft.replace(file)
        return restorer
    except DBAPIError as error:
        raise Failure(f"cannot copy the database: {describe(error)}. Nothing has been written.") from None
    except OSError as error:
        raise Failure(f"cannot write {file}: {error.strerror}. Mend that, or name another file.") from None
    finally:
        engine.dispose()


def _copy(engine: "Engine", file: Path) -> str:
    """Writes the copy in the way that suits the database, and returns the name of the program that restores it."""
    from components.runtime.db import sql_script

    with engine.connect() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
            return "cp"
        if sql_script.is_pooled(connection):
            connection.rollback()
            with file.open("wb") as script:
                sql_script.write(connection, script)
            return "psql"
    _dump(engine.url, file)
    return "pg_restore"


def _flush(file: Path) -> None:
    """Waits until the file is on the disk. On macOS a plain fsync leaves it in the drive's cache."""
    with file.open("rb") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl  # Windows lacks it, and `--help` loads every command.

            with suppress(OSError):  # Some file systems cannot do more than fsync.
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)


def _dump(url: "URL", file: Path) -> None:
    """Runs `pg_dump`. The password goes in the environment, because any user can read a command line."""
    password = url.password or url.query.get("password")
    public = url._replace(drivername="postgresql", password=None).difference_update_query(["password"])
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={file}", f"--dbname={public}"]
    environment = os.environ | ({"PGPASSWORD": str(password)} if password else {})
    try:
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        raise Failure("pg_dump is not on PATH. Install PostgreSQL's client programs.") from None
    if done.returncode:
        raise Failure(f"{' '.join(done.stderr.split()) or 'pg_dump was stopped'}. Nothing has been written.")
