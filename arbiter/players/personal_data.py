"""All that is stored about one member: reading it out for them, and erasing it.

No index leads from an account to its transfers or seats, since every game would pay for one. So `read` and `trace`
scan, and belong in `Database.browse`. `erase` then goes by key.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    Table,
    Text,
    any_,
    bindparam,
    cast,
    delete,
    insert,
    literal,
    or_,
    select,
    update,
)

from arbiter.store import seats as sightings
from arbiter.store.journal import Row
from arbiter.store.tables import UNFINISHED, Stored
from components.runtime.db.schema import (
    actions,
    games,
    members,
    profiles,
    ratings,
    results,
    sanctions,
    seats,
    tables,
    transfers,
)
from tablehall import Json

PAGE_ROWS = 50


def read(connection: Connection, jid: str, page: int) -> Json:
    """Games and transfers run on over the pages, the earliest first. All else is on the first."""

    def rows(table: Table, wanted: ColumnElement[bool], *order: ColumnElement[Any]) -> list[Json]:
        query = select(table).where(wanted).order_by(*order)
        query = query.offset((page - 1) * PAGE_ROWS).limit(PAGE_ROWS) if order else query
        return [dict(row) for row in connection.execute(query).mappings()]

    found = {
        "games": rows(results, results.c.jid == jid, results.c.ended_at, results.c.table_id, results.c.number),
        "transfers": rows(transfers, _concerns(jid), transfers.c.id),
    }
    if page > 1:
        return found
    own = {table.name: rows(table, table.c.jid == jid) for table in (members, profiles, ratings)}
    return own | {"sanctions": rows(sanctions, sanctions.c.name == jid)} | found


@dataclass(frozen=True)
class Traces:
    """The keys of the rows that others have a share in, and that therefore stay under a pseudonym."""

    tables: set[str]
    """Those that an arbiter may write again."""
    old_tables: list[str]
    transfers: list[Row]


def trace(connection: Connection, jid: str) -> Traces:
    columns = transfers.c.id, transfers.c.source, transfers.c.target
    moves = [dict(row) for row in connection.execute(select(*columns).where(_concerns(jid))).mappings()]
    named = json.dumps(jid)
    seated = select(tables.c.id).where(cast(tables.c.standing, Text).contains(named, autoescape=True))
    deals = select(games.c.table_id).where(cast(games.c.players, Text).contains(named, autoescape=True))
    found = {*connection.scalars(seated), *connection.scalars(deals)}
    in_use = {*connection.scalars(select(tables.c.id).where(tables.c.owner.is_not(None) | UNFINISHED))}
    return Traces(found & in_use, sorted(found - in_use), moves)


def erase(connection: Connection, jid: str, pseudonym: str, traces: Traces, stopped: bool) -> bool:
    """Changes nothing and returns False if they have a seat, or if an arbiter could write their address back."""
    _lock_tables(connection, traces.tables)
    if sightings.playing(connection, [jid]) or not rename_at_tables(connection, traces.tables, jid, pseudonym):
        return False
    _rename_in_ledger(connection, traces.transfers, jid, pseudonym)
    for table in (members, profiles, ratings, results, seats):
        connection.execute(delete(table).where(table.c.jid == jid))
    if stopped:
        connection.execute(insert(profiles).values(jid=jid, bot=False, preferences={"stopped": True}))
    return True


def rename_at_tables(connection: Connection, ids: Collection[str], jid: str, pseudonym: str) -> bool:
    """Changes nothing and returns False if one that seats them is unfinished, or is in an arbiter's memory.

    An arbiter claims a table before it reads it, and cannot claim one that is locked here.
    """
    _lock_tables(connection, {*ids})
    rows = [connection.execute(select(tables).where(tables.c.id == id)).one() for id in ids]
    if any((row.owner or row.status != "finished") and jid in Stored(row, None, []).players for row in rows):
        return False
    for row in rows:
        _rename_at_table(connection, row, jid, pseudonym)
    return True


def renamed(value: Any, jid: str, pseudonym: str) -> Any:
    """A copy of some JSON, with the pseudonym in place of the account and of each of its devices."""
    if isinstance(value, dict):
        return {renamed(key, jid, pseudonym): renamed(inner, jid, pseudonym) for key, inner in value.items()}
    if isinstance(value, list):
        return [renamed(inner, jid, pseudonym) for inner in value]
    return pseudonym if isinstance(value, str) and value.partition("/")[0] == jid else value


def _concerns(jid: str) -> ColumnElement[bool]:
    """A wallet's name and a stack's both end in a space and the account, which holds no space itself."""
    return or_(*(side.endswith(f" {jid}", autoescape=True) for side in (transfers.c.source, transfers.c.target)))


def _lock_tables(connection: Connection, ids: set[str]) -> None:
    """Their owners write them in any order. So it never waits for one while it has another, but starts again."""
    if connection.dialect.name == "sqlite":  # It has one writer at a time anyway.
        return
    rows, busy = select(tables.c.id), ids
    free = rows.where(tables.c.id == any_(literal([*ids], ARRAY(Text)))).with_for_update(skip_locked=True)
    while busy:
        with connection.begin_nested() as attempt:
            connection.execute(rows.where(tables.c.id == next(iter(busy))).with_for_update()).one()
            if busy := ids - {*connection.scalars(free)}:
                attempt.rollback()


def _rename_at_table(connection: Connection, table: Any, jid: str, pseudonym: str) -> None:
    id, standing = table.id, renamed(table.standing, jid, pseudonym) | {"news": []}
    if table.status == "finished":  # A request is a digest, against which a guess at the address could be tried.
        standing["requests"] = []
        connection.execute(update(actions).where(actions.c.table_id == id).values(request=None))
    connection.execute(update(tables).where(tables.c.id == id).values(standing=standing))
    everyone = set()
    for game in connection.execute(select(games).where(games.c.table_id == id)).all():
        everyone.update(game.players)
        named = {"setup": game.setup, "players": game.players}
        if (unnamed := renamed(named, jid, pseudonym)) != named:
            connection.execute(update(games).where(games.c.table_id == id, games.c.number == game.number), unnamed)
    faced = results.c.jid.in_(everyone - {None}), results.c.table_id == id, results.c.opponent == jid
    connection.execute(update(results).where(*faced).values(opponent=pseudonym))


def _rename_in_ledger(connection: Connection, moves: list[Row], jid: str, pseudonym: str) -> None:
    """The wallet goes with its transfers, so that the ledger audits."""

    def account(name: str) -> str:
        return name.removesuffix(jid) + pseudonym if name.endswith(f" {jid}") else name

    if moves:
        rows = [{"key": one["id"], "source": account(one["source"]), "target": account(one["target"])} for one in moves]
        connection.execute(update(transfers).where(transfers.c.id == bindparam("key")), rows)
        chips = connection.scalar(select(profiles.c.chips).where(profiles.c.jid == jid))
        connection.execute(insert(profiles).values(jid=pseudonym, bot=False, chips=chips, preferences={}))
