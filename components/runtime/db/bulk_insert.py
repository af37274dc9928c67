"""Inserts many rows at once. PostgreSQL's driver would send a statement for each, so there they travel as one value."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic_core import to_json
from sqlalchemy import JSON, Connection, Insert, Text, bindparam, cast, column, func, select

from components.runtime.db.prepared import Prepared


def insert_all(statement: Insert, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """Runs an insert or an upsert for these rows, which all have the same keys.

    The statement is compiled once, so pass the same object each time. An upsert that changes rows may get each
    primary key only once. Columns may hold text, finite numbers, booleans and JSON.
    """
    if connection.dialect.name == "postgresql":
        _as_one_value(statement, tuple(rows[0]))(connection, rows)
    else:
        _row_by_row(statement)(connection, rows)


class _AsOneValue:
    """An insert that selects its rows from a JSON array.

    A JSON column's value is in the array as a string. Otherwise PostgreSQL would refuse some that it can store.
    """

    def __init__(self, statement: Insert, names: tuple[str, ...]) -> None:
        types = {name: statement.table.c[name].type for name in names}
        self._json = {name: type for name, type in types.items() if isinstance(type, JSON)}
        fields = [column(name, Text if name in self._json else type) for name, type in types.items()]
        array = cast(bindparam("rows", type_=Text), JSON)
        given = func.json_to_recordset(array).table_valued(*fields).render_derived(with_types=True)
        values = [cast(one, JSON) if one.name in self._json else one for one in given.c]
        self._insert = Prepared(statement.from_select(names, select(*values)))

    def __call__(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        copies = [dict(row) for row in rows]
        for name, type in self._json.items():
            for row in copies:
                if row[name] is not None or not type.none_as_null:
                    row[name] = json.dumps(row[name])
        self._insert(connection, [{"rows": to_json(copies).decode()}])


_as_one_value = cache(_AsOneValue)
_row_by_row = cache(Prepared)
