"""Brings a database up to date in one transaction, so that a crash never leaves it half migrated."""

import logging
from pathlib import Path

from sqlalchemy import Engine, select
from sqlalchemy.exc import DBAPIError

from components.runtime.db.database import connect, describe, durable_commit, encoding_fault, stored_revision
from components.runtime.db.schema import REVISION
from tablehall import Failure, UsageError

log = logging.getLogger(__name__)

# These make a second process that migrates wait for the first. On SQLite it also begins the transaction, which Python's
# sqlite3 does not do for DDL. The number of PostgreSQL's lock is arbitrary.
_LOCK_DATABASE = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "SELECT pg_advisory_xact_lock(5347)"}


def upgrade(url: str) -> None:
    """Creates or upgrades the database. One that is newer than this program is refused, untouched.

    So is an empty one that is not in UTF-8. If such a one holds a hall already, a warning is logged instead.
    """
    engine = connect(url)
    try:
        revision = stored_revision(engine)
        if fault := encoding_fault(engine):
            if revision is None:
                raise UsageError(fault)
            log.warning("The hall is at risk: %s", fault)
        if engine.name == "sqlite":
            _prepare_sqlite(engine)
        if revision != REVISION:
            _apply_revisions(engine)
    except DBAPIError as error:
        raise Failure(f"cannot migrate the database: {describe(error)}. Nothing has been changed.") from None
    finally:
        engine.dispose()


def _prepare_sqlite(engine: Engine) -> None:
    """Creates the file if it is missing, and turns on write-ahead logging.

    Only its owner may read a new file, because it will hold the decks of live hands. SQLite's log gets the same mode.
    """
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
        connection.exec_driver_sql(_LOCK_DATABASE[engine.name])
        if engine.name == "postgresql":
            connection.execute(select(durable_commit()))
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, REVISION)
        except CommandError as error:
            raise UsageError(f"the database is not Tablehall's ({error}). Check the setting 'database'.") from None
