"""Where players sit, as the database has it. Nearly every call to the lobby asks, so the queries are built once."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, select

from arbiter.store.tables import UNFINISHED, StoredTable, load, load_without_games, terms_from
from arbiter.table.terms import Terms
from components.runtime.db.schema import actions, seats, tables

_THEIRS = seats.c.jid.in_(bindparam("players", expanding=True))
_LAST_ACTION = select(func.max(actions.c.seq)).where(actions.c.table_id == tables.c.id).scalar_subquery()
_SEATING = (
    select(tables.c.id, tables.c.owner, tables.c.status, tables.c.standing["seq"].as_integer(), _LAST_ACTION)
    .where(tables.c.id.in_(select(seats.c.table_id).where(_THEIRS)))
    .order_by(tables.c.opened_at)
)
_PLAYING = select(seats.c.jid).where(_THEIRS, exists().where(tables.c.id == seats.c.table_id, UNFINISHED)).distinct()
_OPEN_TERMS = select(seats.c.jid, tables.c.terms).where(_THEIRS, tables.c.id == seats.c.table_id, UNFINISHED)


class Known(NamedTuple):
    """A summary that the asker has."""

    seq: int
    has_game: bool

    def is_current(self, stored_seq: int, last_action: int | None) -> bool:
        """Seats, stacks and offers change only with the table's stored `seq`. A move only adds an action."""
        return self.seq == (max(stored_seq, last_action or 0) if self.has_game else stored_seq)


class SeatedAt(NamedTuple):
    """A table at which one of the players sits."""

    id: str
    owner: str | None
    status: str
    stored: StoredTable | None
    """Its rows. None if the asker owns it, or has a summary that is up to date."""


def survey(
    connection: Connection, players: Collection[str], asker: str, known: Mapping[str, Known], with_games: bool
) -> list[SeatedAt]:
    """These players' tables, the oldest first."""
    found = connection.execute(_SEATING, {"players": [*players]}).all()
    current = {id for id, _, _, seq, last in found if id in known and known[id].is_current(seq, last)}
    news = [id for id, owner, *_ in found if owner != asker and id not in current]
    read = load if with_games else load_without_games
    stored = {one.id: one for one in read(connection, tables.c.id.in_(news))} if news else {}
    return [SeatedAt(id, owner, status, stored.get(id)) for id, owner, status, *_ in found]


def open_terms(connection: Connection, players: Collection[str]) -> list[tuple[str, Terms]]:
    """Each of these players with the terms of each unfinished table at which they sit."""
    return [(jid, terms_from(terms)) for jid, terms in connection.execute(_OPEN_TERMS, {"players": [*players]})]


def playing(connection: Connection, players: Collection[str]) -> set[str]:
    """Those of these players who sit at an unfinished table."""
    return set(connection.scalars(_PLAYING, {"players": [*players]}))
