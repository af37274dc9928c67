"""Writes a PostgreSQL database out as a script for `psql`, which is how a hall behind a pooler is backed up.

`pg_dump` cannot be used there. Before it begins its transaction it empties its session's `search_path`, and whichever
component the pooler gives that session next finds none of its tables.
"""

from typing import Any, BinaryIO

from sqlalchemy import ClauseElement, Connection, MetaData, Table, Text, func, literal, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateIndex, CreateTable

from components.runtime.db.schema import metadata, omemo_sessions

END = b"-- End of the backup.\n"
"""The script's last line, by which one that was cut short is known."""


def is_pooled(connection: Connection) -> bool:
    """Whether a pooler stands before the server. It greets a client with a process id that is not the server's."""
    return bool(connection.scalar(select(func.pg_backend_pid())) != _driver(connection).info.backend_pid)


def write(connection: Connection, script: BinaryIO) -> None:
    """Writes the hall's tables and rows as they are at one moment, whichever revision their schema has.

    The connection must have no transaction yet, since this begins its own.
    """
    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    stored = MetaData()
    stored.reflect(connection, only=lambda name, _: name in (*metadata.tables, "alembic_version"))
    script.write(b"\\set ON_ERROR_STOP on\nSET client_encoding = 'UTF8';\n")
    for table in stored.sorted_tables:  # Each comes after those that it refers to.
        _write_statement(connection, CreateTable(table), script)
        if table.name != omemo_sessions.name:  # A ratchet must never be turned back.
            _write_rows(connection, table, script)
        for index in table.indexes:
            _write_statement(connection, CreateIndex(index), script)
    script.write(END)


def _write_rows(connection: Connection, table: Table, script: BinaryIO) -> None:
    """Writes a table's rows, and then moves its sequence, if it has one, past them."""
    name, driver = connection.dialect.identifier_preparer.format_table(table), _driver(connection)
    script.write(f"COPY {name} FROM stdin;\n".encode())
    try:
        with driver.cursor() as cursor, cursor.copy(f"COPY {name} TO stdout") as rows:
            script.writelines(rows)
    except driver.Error as error:  # SQLAlchemy has no COPY, so it has not wrapped this as it does other errors.
        raise DBAPIError(None, None, error) from None
    script.write(b"\\.\n")
    if (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(literal(name, Text), literal(serial.name, Text))
        _write_statement(connection, select(func.setval(sequence, func.max(serial))), script)


def _write_statement(connection: Connection, statement: ClauseElement, script: BinaryIO) -> None:
    script.write(f"{statement.compile(connection, compile_kwargs={'literal_binds': True})};\n".encode())


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
