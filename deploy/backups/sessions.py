"""Keeps OMEMO's sessions from coming back with a backup. Their keys have been used since, and must never be again.

A backup is written without them, so it is safe however it is loaded. A restore deletes any that a copy made by other
means has. The arbiter knows by their absence that it must begin new ones.
"""

from sqlalchemy import delete, inspect

from components.runtime.db.database import connected
from components.runtime.db.schema import omemo_sessions


def delete_sessions(url: str) -> None:
    """Deletes OMEMO's sessions from a database that no hall is using, if its revision has any."""
    with connected(url) as engine, engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
        if inspect(connection).has_table(omemo_sessions.name):
            connection.execute(delete(omemo_sessions))
