"""Which arbiter owns each table and holds each wallet. Every change here is made in a fenced commit.

A table is released before another arbiter claims it. Its own time stands still in between: releasing adds the old
owner's hall time to its `shift`, and claiming takes off the new one's. A freezeout has an owner and a `shift` too,
and its unfinished tables are claimed only with it.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Delete, Update, bindparam, delete, exists, insert, select, update

from arbiter.store import lease
from arbiter.store.journal import Write
from arbiter.store.sharing import regrouped
from arbiter.store.tables import UNFINISHED
from components.runtime.db.schema import arbiters, freezeouts, holds, seats, tables

RETURN_SECONDS = 5  # Clocks wait this long after an outage, while clients find their way back.
UNOWNED = tables.c.owner.is_(None) & UNFINISHED
_IN_A_FREEZEOUT = UNFINISHED & exists().where(freezeouts.c.tournament == tables.c.parent)


def _releasing(wanted: ColumnElement[bool]) -> tuple[Delete, Update]:
    finished = select(tables.c.id).where(wanted, ~UNFINISHED).with_for_update()  # A table is locked before its seats.
    freeing = update(tables).where(wanted).values(owner=None, shift=tables.c.shift + bindparam("hall_time"))
    return delete(seats).where(seats.c.table_id.in_(finished)), freeing


_RELEASING_ONE = _releasing(tables.c.id == bindparam("table"))  # Building them costs more than running them.


def release(connection: Connection, wanted: ColumnElement[bool], hall_time: float) -> None:
    """Leaves the wanted tables with no owner. `hall_time` is that of the arbiter that had them."""
    for statement in _releasing(wanted):
        connection.execute(statement, {"hall_time": hall_time})


def release_one(connection: Connection, table: str, hall_time: float) -> None:
    for statement in _RELEASING_ONE:
        connection.execute(statement, {"table": table, "hall_time": hall_time})


def released(opening: list[Write], hall_time: float) -> list[Write]:
    """The writes that open a table, changed to store it with no owner, in statements that other new tables share."""
    (add, row), *rest = opening
    return [regrouped(*write) for write in ((add, row | {"owner": None, "shift": row["shift"] + hall_time}), *rest)]


def claim(connection: Connection, wanted: ColumnElement[bool], most: int, arbiter: str, hall_time: float) -> list[str]:
    """Makes an arbiter the owner of wanted tables that have none, and returns their ids.

    Arbiters that claim at the same moment get different ones.
    """
    free = select(tables.c.id).where(wanted, tables.c.owner.is_(None), ~_IN_A_FREEZEOUT)
    if ids := list(connection.scalars(free.limit(most).with_for_update(skip_locked=True))):
        taking = update(tables).where(tables.c.id.in_(ids))
        connection.execute(taking.values(owner=arbiter, shift=tables.c.shift - hall_time))
    return ids


def claim_freezeout(connection: Connection, arbiter: str, hall_time: float) -> str | None:
    """Makes an arbiter the owner of a freezeout that has none, and of all its open tables. Returns its id."""
    free = select(freezeouts.c.tournament).where(freezeouts.c.owner.is_(None))
    id: str | None = connection.scalar(free.limit(1).with_for_update(skip_locked=True))
    if id:
        for rows, wanted in ((freezeouts, freezeouts.c.tournament == id), (tables, UNOWNED & (tables.c.parent == id))):
            connection.execute(update(rows).where(wanted).values(owner=arbiter, shift=rows.c.shift - hall_time))
    return id


def release_freezeouts(connection: Connection, arbiter: str, hall_time: float) -> None:
    """Leaves an arbiter's freezeouts with no owner. Their tables must be released in the same commit."""
    theirs = update(freezeouts).where(freezeouts.c.owner == arbiter)
    connection.execute(theirs.values(owner=None, shift=freezeouts.c.shift + hall_time))


def has_unowned(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(UNOWNED) | exists().where(freezeouts.c.owner.is_(None)))))


def owners(connection: Connection) -> set[str]:
    """The arbiters that own a table or a freezeout, or hold a wallet."""
    jid = arbiters.c.jid
    owns = exists().where(tables.c.owner == jid) | exists().where(freezeouts.c.owner == jid)
    has = owns | exists().where(holds.c.arbiter == jid)
    return set(connection.scalars(select(jid).where(has)))


def vacate(connection: Connection, arbiter: str, hall_time: float) -> None:
    """Releases all of an arbiter's tables and wallets. Running clocks gain time for their players to follow."""
    release(connection, tables.c.owner == arbiter, hall_time - RETURN_SECONDS)
    release_freezeouts(connection, arbiter, hall_time - RETURN_SECONDS)
    drop_holds(connection, arbiter)


def evict(connection: Connection, arbiter: str) -> bool:
    """Vacates an arbiter whose lease has lapsed, and returns whether it did."""
    if (reading := lease.revoke(connection, arbiter)) is not None:
        vacate(connection, arbiter, reading)
    return reading is not None


def hold(connection: Connection, players: Collection[str], arbiter: str) -> bool:
    """Holds all of these wallets or none, and returns whether it did. The commit must have locked their accounts."""
    if connection.scalar(select(exists().where(holds.c.jid.in_(players)))):
        return False
    connection.execute(insert(holds), [{"jid": player, "arbiter": arbiter} for player in players])
    return True


def drop_holds(connection: Connection, arbiter: str, players: Collection[str] | None = None) -> None:
    dropping = delete(holds).where(holds.c.arbiter == arbiter)
    connection.execute(dropping if players is None else dropping.where(holds.c.jid.in_(players)))
