"""A backup of the database alone, for a hall that runs beside its operator's own server."""

from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from components.runtime.db import sql_script
from components.runtime.db.database import connected, describe, stored_revision
from deploy.backups import postgresql, sqlite
from deploy.backups.drafts import drafted
from deploy.backups.sessions import delete_sessions
from tablehall import Failure, UsageError


def write_backup(url: str, file: Path) -> str:
    """Copies one moment of the database to a new file, and returns the name of the program that can load it."""
    try:
        with connected(url) as engine, drafted(file) as draft:
            if stored_revision(engine) is None:
                raise UsageError("the database holds no hall. Check the setting 'database'.")
            return _copy(engine, draft)
    except DBAPIError as error:
        raise Failure(f"cannot copy the database: {describe(error)}. Nothing has been written.") from None


def _copy(engine: Engine, file: Path) -> str:
    with engine.connect() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
            delete_sessions(sqlite.url_of(file))
            return "cp"
        if sql_script.is_pooled(connection):
            connection.rollback()
            with file.open("wb") as script:
                sql_script.write(connection, script)
            return "psql"
    postgresql.dump(engine.url, file)
    return "pg_restore"
