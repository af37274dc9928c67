"""A list of strings as one parameter of a statement.

For a list in `IN`, SQLAlchemy writes the statement afresh at each execution, and PostgreSQL's driver then parses it.
"""

from typing import Any

from sqlalchemy import ARRAY, JSON, TableValuedAlias, Text, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


def string_list(parameter: str) -> TableValuedAlias:
    """A table whose column `value` holds the list that is passed under this name. It may have any length."""
    return _Elements(bindparam(parameter, type_=ARRAY(Text).with_variant(JSON(), "sqlite"))).table_valued("value")


class _Elements(FunctionElement[Any]):
    name = "elements"
    inherit_cache = True


@compiles(_Elements)
def _of_json(elements: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_each({compiler.process(elements.clauses, **options)})"


@compiles(_Elements, "postgresql")
def _of_array(elements: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    """The planner knows an array's length. It takes JSON for a hundred rows, and may scan a whole table for one."""
    return f"(SELECT unnest({compiler.process(elements.clauses, **options)}) AS value)"
