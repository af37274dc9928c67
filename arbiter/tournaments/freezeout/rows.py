"""A freezeout as rows: the one that its owner writes, and what the owner and the lobby read of each other's."""

from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from arbiter.store.journal import Write
from arbiter.store.tables import UNFINISHED, terms_from
from arbiter.table.player_contact import Contact
from arbiter.table.terms import Terms
from arbiter.tournaments.freezeout.state import FreezeoutEntrant, FreezeoutState, Orders
from arbiter.tournaments.plan import Plan
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import entrants, freezeouts, tables, tournaments
from components.runtime.xmpp.notes import Note

_state, _plan, _contact = TypeAdapter(FreezeoutState), TypeAdapter(Plan), TypeAdapter(Contact)
_THAT_ONE = freezeouts.c.tournament == bindparam("id")
_add = Prepared(insert(freezeouts))
_change = Prepared(update(freezeouts).where(_THAT_ONE))
_remove = Prepared(delete(freezeouts).where(_THAT_ONE))


class OrdersChanged(Note):
    """Lobby to the arbiters that keep tables: a freezeout has started, or its entrants or its status have changed."""

    tournament: str


class ResultsChanged(Note):
    """A freezeout's owner to the lobby: someone is out, or entry has closed."""

    tournament: str


class StoredFreezeout(NamedTuple):
    id: str
    plan: Plan
    terms: Terms
    shift: float
    state: FreezeoutState


class Stack(NamedTuple):
    chips: int
    table: str | None


def adding(id: str, state: FreezeoutState) -> Write:
    """The write that starts a freezeout, with no owner."""
    return _add, {"tournament": id, "owner": None, "shift": 0, "state": _state.dump_python(state, mode="json")}


def saving(id: str, state: FreezeoutState) -> Write:
    return _change, {"id": id, "state": _state.dump_python(state, mode="json")}


def removing(id: str) -> Write:
    return _remove, {"id": id}


def owned_by(connection: Connection, arbiter: str) -> list[StoredFreezeout]:
    query = select(freezeouts, tournaments.c.plan, tournaments.c.terms).where(
        freezeouts.c.owner == arbiter, freezeouts.c.tournament == tournaments.c.id
    )
    return [
        StoredFreezeout(
            row.tournament,
            _plan.validate_python(row.plan),
            terms_from(row.terms),
            row.shift,
            _state.validate_python(row.state),
        )
        for row in connection.execute(query)
    ]


def orders(connection: Connection, id: str, after: int) -> tuple[Orders, list[FreezeoutEntrant]]:
    """A freezeout's orders, and its entrants whose number is higher than `after`."""
    status, paused = connection.execute(
        select(tournaments.c.status, tournaments.c.paused).where(tournaments.c.id == id)
    ).one()
    theirs = entrants.c.tournament == id
    leaving = select(entrants.c.number).where(theirs, entrants.c.status.in_(("withdrawn", "removed")))
    newcomers = select(entrants).where(theirs, entrants.c.number > after).order_by(entrants.c.number)
    entries = [
        FreezeoutEntrant(
            row.number, row.jid, _contact.validate_python(row.contact or {"jid": row.jid, "via": ""}), row.bot
        )
        for row in connection.execute(newcomers)
    ]
    return Orders(paused, status == "finished", frozenset(connection.scalars(leaving))), entries


def results(connection: Connection, id: str) -> tuple[FreezeoutState | None, dict[str, Stack]]:
    """A freezeout's state unless it has ended, and by address what each seated player had after their latest hand."""
    state = connection.scalar(select(freezeouts.c.state).where(freezeouts.c.tournament == id))
    found = connection.execute(select(tables.c.id, tables.c.standing).where(tables.c.parent == id, UNFINISHED))
    stacks = {one["jid"]: Stack(one["stack"], table) for table, standing in found for one in standing["seats"] if one}
    return state and _state.validate_python(state), stacks
