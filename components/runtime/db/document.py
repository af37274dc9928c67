"""The type of a JSON column, whose keys can be looked up in a query whatever the database's encoding.

To look up any key, PostgreSQL decodes every string in the value. If the database is not in UTF-8, that fails on an
escape such as the one in a stored "zoë". So there the escapes are left undecoded, and a query that compares a string
which is not plain ASCII finds nothing. Compare those in Python.
"""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class Document(JSON):
    class Comparator(JSON.Comparator[Any]):
        def __getitem__(self, key: Any) -> Any:
            return _Decodable(self.expr)[key]

    comparator_factory = Comparator


class _Decodable(FunctionElement[Any]):
    """A JSON value with no escape that the database cannot decode."""

    type = JSON()
    inherit_cache = True


@compiles(_Decodable)
def _as_it_is(value: _Decodable, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(value.clauses, **options)


@compiles(_Decodable, "postgresql")
def _with_escapes_as_text(value: _Decodable, compiler: SQLCompiler, **options: Any) -> str:
    json = _as_it_is(value, compiler, **options)
    undecoded = rf"regexp_replace({json}::text, $$\\(?:\\|(u))$$, $$\\\\\1$$, 'g')::json"
    return f"(CASE current_setting('server_encoding') WHEN 'UTF8' THEN {json} ELSE {undecoded} END)"
