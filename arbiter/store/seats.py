"""Where players sit, as the database has it. Nearly every call to the lobby asks, so the queries are built once."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from arbiter.store import tables as storage
from arbiter.store.tables import UNFINISHED, Stored
from components.runtime.db.schema import seats, tables

_THEIRS = seats.c.jid.in_(bindparam("players", expanding=True))
_SEATING = (
    select(tables.c.id, tables.c.owner, tables.c.status, tables.c.standing["seq"].as_integer())
    .where(tables.c.id.in_(select(seats.c.table_id).where(_THEIRS)))
    .order_by(tables.c.opened_at)
)
_PLAYING = select(seats.c.jid).where(_THEIRS, exists().where(tables.c.id == seats.c.table_id, UNFINISHED)).distinct()


class Sighting(NamedTuple):
    id: str
    owner: str | None
    status: str
    stored: Stored | None
    """None if the asker has it already."""


def survey(
    connection: Connection, players: Collection[str], asker: str, known: Mapping[str, int], with_games: bool
) -> list[Sighting]:
    """Their tables, the oldest first. `known` gives the `seq` of each glimpse that the asker has."""
    found = connection.execute(_SEATING, {"players": [*players]}).all()
    news = [id for id, owner, _, seq in found if owner != asker and known.get(id) != seq]
    read = storage.load if with_games else storage.glimpse
    stored = {one.id: one for one in read(connection, tables.c.id.in_(news))} if news else {}
    return [Sighting(id, owner, status, stored.get(id)) for id, owner, status, _ in found]


def playing(connection: Connection, players: Collection[str]) -> set[str]:
    """Those of them who sit at an unfinished table."""
    return set(connection.scalars(_PLAYING, {"players": [*players]}))
