"""Brings a database up to date in one transaction, so that a crash or a rival leaves no half of a schema."""

from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from components.runtime.db.database import connect, describe, stored_revision
from components.runtime.db.schema import REVISION
from tablehall import Failure, UsageError

# Python's sqlite3 opens no transaction for DDL by itself. The number is arbitrary, and the same in every process.
_EXCLUDE_RIVALS = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "SELECT pg_advisory_xact_lock(5347)"}


def upgrade(url: str) -> None:
    """Creates or upgrades the database. One that is newer than this program is refused, untouched."""
    engine = connect(url)
    try:
        revision = stored_revision(engine)
        if engine.name == "sqlite":
            _prepare_sqlite(engine)
        if revision != REVISION:
            _apply_revisions(engine)
    except DBAPIError as error:
        raise Failure(f"cannot migrate the database: {describe(error)}. Nothing has been changed.") from None
    finally:
        engine.dispose()


def _prepare_sqlite(engine: Engine) -> None:
    """A new file is its owner's alone, because it will hold the decks of live hands. Journals inherit its mode."""
    file = Path(engine.url.database or "")
    try:
        if not file.exists():
            file.touch(0o600)
    except OSError as error:
        raise UsageError(f"cannot create {file}: {error.strerror}. Check the setting 'database'.") from None
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _apply_revisions(engine: Engine) -> None:
    # Alembic is slow to import, and most starts find the database up to date.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with engine.begin() as connection:
        connection.exec_driver_sql(_EXCLUDE_RIVALS[engine.name])
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, REVISION)
        except CommandError as error:
            raise UsageError(f"the database is not Tablehall's ({error}). Check the setting 'database'.") from None
