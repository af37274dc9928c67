"""Idle tables as rows. Their stored state has one more key, `idle`, with what only a replay could otherwise tell.

Any later write of the state leaves that key out. One is made as the table is loaded, before any move can outdate it.
"""

import json
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, cast, select

from arbiter.store.journal import Write
from arbiter.store.tables import state_from_text, state_write, terms_from_text
from arbiter.table import IdleTable, Table
from components.runtime.db.schema import tables

# The key is found as text. PostgreSQL's JSON operators fail on a name such as "zoë" in a database that is not in UTF-8.
_KEY = '"idle": '
_OPENING = f'{_KEY}{{"until": '  # No string can hold this, since its quotation marks would be escaped.
IDLE = cast(tables.c.standing, Text).contains(_OPENING, autoescape=True)
_read_value = json.JSONDecoder().raw_decode


def write(table: Table, until: float) -> Write:
    """Stores a table's state as idle until that hall time."""
    writer, row = state_write(table)
    row["standing"]["idle"] = {"until": until + table.shift, "to_act": [*table.to_act]}
    return writer, row


def read(connection: Connection, wanted: ColumnElement[bool]) -> list[Any]:
    """The rows of the wanted tables that are idle, for `restore`. Their JSON is left as text, which is faster."""
    row = tables.c
    as_text = cast(row.terms, Text), cast(row.standing, Text)
    columns = row.id, row.opened_at, row.owner, row.parent, row.shift, *as_text
    return [*connection.execute(select(*columns).where(wanted, IDLE))]


def restore(row: Any) -> IdleTable:
    """Raises if the table's game is no longer installed, or its row cannot be read."""
    id, _, owner, parent, shift, terms, standing = row
    stored, _ = _read_value(standing, standing.index(_OPENING) + len(_KEY))
    state = state_from_text(standing)
    state.requests.clear()
    state = state.shifted(-shift) if shift else state
    idle = IdleTable(id, terms_from_text(terms), state, tuple(stored["to_act"]), stored["until"] - shift)
    idle.owner, idle.parent = owner, parent
    return idle
