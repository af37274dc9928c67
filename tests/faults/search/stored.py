"""What the hall has stored at the end of a search, as plain values."""

from collections import defaultdict
from types import SimpleNamespace

from sqlalchemy import select

from components.runtime.db import ledger, schema

_WHOLE = (
    "tables",
    "finished_games",
    "results",
    "ratings",
    "profiles",
    "transfers",
    "tournaments",
    "entrants",
    "pairings",
)


def read_stored(lab):
    """Has a list of rows under each name in `_WHOLE`, `games` and `actions` by table, and the `ledger_faults`."""
    with lab.reading() as connection:

        def rows(name):
            table = getattr(schema, name)
            query = select(table).order_by(*table.primary_key)
            return [SimpleNamespace(**row) for row in connection.execute(query).mappings()]

        def by_table(name):
            found = defaultdict(list)
            for row in rows(name):
                found[row.table_id].append(row)
            return found

        return SimpleNamespace(
            ledger_faults=ledger.audit(connection),
            games=by_table("games"),
            actions=by_table("actions"),
            **{name: rows(name) for name in _WHOLE},
        )
