"""Where players sit, as the database has it. Nearly every call to the lobby asks, so the queries are built once."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from arbiter.store.tables import UNFINISHED, StoredTable, load, load_without_games
from components.runtime.db.schema import seats, tables

_THEIRS = seats.c.jid.in_(bindparam("players", expanding=True))
_SEATING = (
    select(tables.c.id, tables.c.owner, tables.c.status, tables.c.standing["seq"].as_integer())
    .where(tables.c.id.in_(select(seats.c.table_id).where(_THEIRS)))
    .order_by(tables.c.opened_at)
)
_PLAYING = select(seats.c.jid).where(_THEIRS, exists().where(tables.c.id == seats.c.table_id, UNFINISHED)).distinct()


class SeatedAt(NamedTuple):
    """A table at which one of the players sits."""

    id: str
    owner: str | None
    status: str
    stored: StoredTable | None
    """Its rows. None if the asker owns it, or has a summary that is up to date."""


def survey(
    connection: Connection, players: Collection[str], asker: str, known: Mapping[str, int], with_games: bool
) -> list[SeatedAt]:
    """These players' tables, the oldest first. `known` gives the `seq` of each summary that the asker has."""
    found = connection.execute(_SEATING, {"players": [*players]}).all()
    news = [id for id, owner, _, seq in found if owner != asker and known.get(id) != seq]
    read = load if with_games else load_without_games
    stored = {one.id: one for one in read(connection, tables.c.id.in_(news))} if news else {}
    return [SeatedAt(id, owner, status, stored.get(id)) for id, owner, status, _ in found]


def playing(connection: Connection, players: Collection[str]) -> set[str]:
    """Those of these players who sit at an unfinished table."""
    return set(connection.scalars(_PLAYING, {"players": [*players]}))
