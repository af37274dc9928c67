"""Statements that run in nearly every commit, compiled once so that SQLAlchemy does little work for each row."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Dialect, Double, UpdateBase
from sqlalchemy.sql.compiler import SQLCompiler


class Prepared:
    """An insert, update or delete that is compiled once for each dialect and set of columns.

    It may use neither a column's Python default nor an expanding `IN`, which SQLAlchemy works out at each execution.
    """

    def __init__(self, statement: UpdateBase) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def __call__(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> int:
        """Runs the statement for each of the rows, which all have the same keys, and returns how many it changed."""
        key = connection.dialect.name, *rows[0]
        if (compiled := self._compiled.get(key)) is None:
            compiled = self._compiled[key] = _Compiled(self._statement, connection.dialect, list(rows[0]))
        return connection.exec_driver_sql(compiled.sql, compiled.parameters(rows)).rowcount


class _Compiled:
    def __init__(self, statement: UpdateBase, dialect: Dialect, keys: list[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=keys)
        assert isinstance(compiled, SQLCompiler)
        self.sql = compiled.string
        self._order = compiled.positiontup
        self._constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
        self._encoders: dict[str, Callable[[Any], Any]] = {
            name: encode
            for bind, name in compiled.bind_names.items()
            if not isinstance(bind.type, Double)  # Both drivers take a number as it is.
            and (encode := bind.type.dialect_impl(dialect).bind_processor(dialect))
        }

    def parameters(self, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        """Returns the rows as the driver takes them: encoded, and as tuples if its parameters go by position."""
        values: Sequence[Any] = rows
        if self._constants or self._encoders:
            values = [{**self._constants, **row} for row in rows]
        for name, encode in self._encoders.items():
            for row in values:
                row[name] = encode(row[name])
        if not self._order:
            return list(values)
        return list(zip(*[map(itemgetter(name), values) for name in self._order], strict=True))
