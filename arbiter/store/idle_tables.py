"""Idle tables as rows. Their stored state has one more key, `idle`, with what only a replay could otherwise tell.

Any later write of the state leaves that key out. One is made as the table is loaded, before any move can outdate it.
"""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, cast, select

from arbiter.store.journal import Write
from arbiter.store.tables import state_from_text, state_write, terms_from_text
from arbiter.table import IdleTable, Table
from components.runtime.db.schema import tables

IDLE = tables.c.standing["idle", "until"].as_float().is_not(None)


def write(table: Table, until: float) -> Write:
    """Stores a table's state as idle until that hall time."""
    writer, row = state_write(table)
    row["standing"]["idle"] = {"until": until + table.shift, "to_act": [*table.to_act]}
    return writer, row


def read(connection: Connection, wanted: ColumnElement[bool]) -> list[Any]:
    """The rows of the wanted tables that are idle, for `restore`. Terms and state are left as text, which is faster."""
    row = tables.c
    as_text = cast(row.terms, Text), cast(row.standing, Text)
    columns = row.id, row.opened_at, row.owner, row.parent, row.shift, row.standing["idle"], *as_text
    return [*connection.execute(select(*columns).where(wanted, IDLE))]


def restore(row: Any) -> IdleTable:
    """Raises if the table's game is no longer installed, or its row cannot be read."""
    id, _, owner, parent, shift, stored, terms, standing = row
    state = state_from_text(standing)
    state.requests.clear()
    state = state.shifted(-shift) if shift else state
    idle = IdleTable(id, terms_from_text(terms), state, tuple(stored["to_act"]), stored["until"] - shift)
    idle.owner, idle.parent = owner, parent
    return idle
