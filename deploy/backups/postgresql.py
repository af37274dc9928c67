"""Copies and restores a PostgreSQL database through PostgreSQL's own programs."""

import mmap
import os
import re
import subprocess
from pathlib import Path

from sqlalchemy import URL, Engine

from components.runtime.db import sql_script
from components.runtime.db.database import encoding_fault, stored_revision
from components.runtime.db.schema import REVISION, omemo_sessions
from deploy.backups import kinds
from deploy.backups.kinds import Kind
from tablehall import Failure, UsageError

_REVISION = re.compile(rb"^COPY \S*alembic_version .*\n(\w+)\n", re.MULTILINE)


def dump(url: URL, file: Path) -> None:
    _run_on(url, "pg_dump", "--format=custom", f"--exclude-table-data={omemo_sessions.name}", f"--file={file}")


def restore(backup: Path, kind: Kind, engine: Engine) -> None:
    """Loads the backup into an empty database, in one transaction."""
    revision = _revision_in_dump(backup) if kind is Kind.POSTGRESQL_DUMP else _revision_in_script(backup)
    if revision is None:
        raise kinds.foreign(backup)
    if revision > REVISION:
        raise kinds.newer(backup)
    if stored_revision(engine) is not None:
        raise Failure(
            "the database holds a hall, and is left as it is. Stop its services, run 'createdb --encoding=UTF8 "
            "--locale=C --template=template0 NAME', and name that in the setting 'database'."
        )
    if fault := encoding_fault(engine):
        raise UsageError(fault)
    if kind is Kind.POSTGRESQL_SCRIPT:
        _run_on(engine.url, "psql", "--single-transaction", "--no-psqlrc", f"--file={backup.absolute()}")
        return
    with engine.connect() as connection:
        if sql_script.is_pooled(connection):  # Like pg_dump, pg_restore would leave its settings in the pool.
            raise UsageError("this backup cannot go through a pooler. Name the server itself in 'database' for now.")
    _run_on(engine.url, "pg_restore", "--single-transaction", "--no-owner", "--no-acl", str(backup.absolute()))


def _revision_in_dump(backup: Path) -> str | None:
    whole = _run("pg_restore", f"--file={os.devnull}", str(backup.absolute()))
    if b"unsupported version" in whole.stderr:
        raise UsageError(f"{backup} was made by a newer pg_dump. Install newer client programs of PostgreSQL.")
    if whole.returncode:
        raise kinds.damaged(backup)
    rows = _run("pg_restore", "--data-only", "--table=alembic_version", "--file=-", str(backup.absolute())).stdout
    return found[1].decode() if (found := _REVISION.search(rows)) else None


def _revision_in_script(backup: Path) -> str | None:
    with backup.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as script:
        if script[-len(sql_script.END) :] != sql_script.END:  # psql would load a part, and report success.
            raise UsageError(
                f"{backup} lacks its last line, so it may be cut short. Copy it again. Tablehall 0.1.0 wrote no such "
                "line: restore its backups with 'psql --single-transaction --dbname NAME --file FILE'."
            )
        return found[1].decode() if (found := _REVISION.search(script)) else None


def _run_on(url: URL, program: str, *arguments: str) -> None:
    """Runs a program on the database. The password goes in the environment, as any user can read a command line."""
    password = url.password or url.query.get("password")
    public = url._replace(drivername="postgresql", password=None).difference_update_query(["password"])
    done = _run(program, "--no-password", f"--dbname={public}", *arguments, password=str(password or ""))
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split()) or f"{program} was stopped"
        raise Failure(f"{complaint}. Nothing has been written.")


def _run(*command: str, password: str = "") -> subprocess.CompletedProcess[bytes]:
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    try:
        return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not on PATH. Install PostgreSQL's client programs.") from None
