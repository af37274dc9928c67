"""An evening: the hands that one player was dealt at a table, or at all the tables of a freezeout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, select

from components.runtime.db import records
from components.runtime.db.database import mentions
from components.runtime.db.schema import entrants, games, results, seats, tables, tournaments
from tablehall import Record

MOST_FOUND = 20_000
"""How many of a player's latest hands in one evening are read."""
_READ_AT_ONCE = 25


class Evening(NamedTuple):
    id: str
    """The table's, or the freezeout's."""
    game: str
    is_freezeout: bool


class OwnHand(NamedTuple):
    number: int
    """Its number in the review. A freezeout's hands are counted from 1 for each player, across all tables."""
    table: str
    at_table: int
    """Its number at that table."""
    ended_at: float


def find(connection: Connection, id: str) -> Evening | None:
    """The evening that a table's or a freezeout's id stands for. None if it is neither's."""
    table = connection.execute(select(tables.c.game, tables.c.parent).where(tables.c.id == id)).first()
    wanted = tournaments.c.id == (table.parent if table else id), tournaments.c.format == "freezeout"
    if freezeout := connection.execute(select(tournaments.c.id, tournaments.c.game).where(*wanted)).first():
        return Evening(freezeout.id, freezeout.game, is_freezeout=True)
    return Evening(id, table.game, is_freezeout=False) if table else None


def own_hands(connection: Connection, evening: Evening, jid: str, opponent: str | None = None) -> list[OwnHand]:
    """The player's hands that are over and not void, in order. With an opponent, only those at which both sat.

    They include any that the player waited through, since only the game can tell who was dealt in.
    """
    if evening.is_freezeout:
        place: ColumnElement[bool] = games.c.table_id.in_(select(tables.c.id).where(tables.c.parent == evening.id))
        order = games.c.started_at.desc(), games.c.number.desc()
    else:
        place = games.c.table_id == evening.id
        order = games.c.number.desc(), games.c.table_id.desc()
    seated = (mentions(games.c.players, one) for one in (jid, opponent) if one)
    has_scores = games.c.outcome["scores", 0].as_float().is_not(None)
    query = select(*games.c["table_id", "number", "ended_at"]).where(place, *seated, has_scores)
    rows = connection.execute(query.order_by(*order).limit(MOST_FOUND)).all()
    return [OwnHand(n if evening.is_freezeout else row.number, *row) for n, row in enumerate(reversed(rows), 1)]


def latest_unsettled(connection: Connection, jid: str, *, game: str | None, opponent: str | None) -> OwnHand | None:
    """The player's last hand that their history lacks: in a sit-and-go or a freezeout that is still going on.

    Where they are given, it is a hand of this game, and one that this opponent was dealt too.
    """
    has_result = exists().where(results.c.jid == jid, results.c.table_id == seats.c.table_id)
    has_ended_one = exists().where(games.c.table_id == seats.c.table_id, games.c.ended_at.is_not(None))
    seated = select(seats.c.table_id).where(seats.c.jid == jid, ~has_result, has_ended_one)
    entered = select(entrants.c.tournament).where(entrants.c.jid == jid)
    running = select(tournaments.c.id).where(tournaments.c.status == "playing", tournaments.c.id.in_(entered))
    found = {find(connection, id) for query in (seated, running) for id in connection.scalars(query).all()}
    fitting = (evening for evening in found if evening and game in (None, evening.game))
    last = (hand for evening in fitting for hand in own_hands(connection, evening, jid, opponent)[-1:])
    return max(last, key=lambda hand: hand.ended_at, default=None)


def read(connection: Connection, hands: Sequence[OwnHand], site: str) -> Iterator[Record]:
    """The records of hands in this order, each under its number in the evening. They are read a few at a time."""
    for (table, _), some in groupby(hands, lambda hand: (hand.table, hand.at_table // _READ_AT_ONCE)):
        numbers = {hand.at_table: hand.number for hand in some}
        first, last = min(numbers), max(numbers)
        found = records.finished_games(connection, table, site, after=first - 1, limit=last - first + 1)
        by_number = {record.number: record for record in found}
        yield from (replace(by_number[at_table], number=number) for at_table, number in numbers.items())
