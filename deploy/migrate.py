"""`tablehall migrate`: creates the database, or upgrades it to this version's schema."""

from components.runtime.config.settings import load
from deploy.options import Config


def migrate(config: Config = None) -> None:
    """Create or upgrade the database."""
    from migrations import upgrade  # SQLAlchemy is slow to import, and `--help` loads every command.

    upgrade(load(config).database)
    print("The database is up to date.")
