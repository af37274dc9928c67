"""Games, read back from the action log."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, func, select

from components.runtime.db.schema import actions, games, pairings, tables, tournaments
from components.runtime.titles import stored_format_title
from tablehall import Format, Outcome, Record, Step
from tablehall.wire.outcomes import read_outcome

IN_PLAY = Outcome((), "")

_GAMES = select(games, tables.c.terms, tables.c.parent, tables.c.standing["berserk"].label("berserk")).join(tables)
_format = TypeAdapter(Format)
_CORRECTIONS = {
    "first": Outcome((1, 0), "correction"),
    "second": Outcome((0, 1), "correction"),
    "draw": Outcome((0.5, 0.5), "correction"),
    "first-by-forfeit": Outcome((1, 0), "forfeit"),
    "second-by-forfeit": Outcome((0, 1), "forfeit"),
    "double-forfeit": Outcome((0, 0), "forfeit"),
}


class GameLength(NamedTuple):
    number: int
    actions: int
    characters: int
    """Of all its actions together."""


def game_at(connection: Connection, table: str) -> str | None:
    """The name of the game that a table plays; None if there is no such table."""
    name: str | None = connection.scalar(select(tables.c.game).where(tables.c.id == table))
    return name


def game_and_format(connection: Connection, table: str) -> tuple[str, Format]:
    """What a table that exists plays."""
    game, terms = connection.execute(select(tables.c.game, tables.c.terms).where(tables.c.id == table)).one()
    return game, _format.validate_python(terms["format"])


def format_title(connection: Connection, table: str) -> str:
    """What a table that exists plays, in words that can be translated."""
    return stored_format_title(connection.scalars(select(tables.c.terms).where(tables.c.id == table)).one())


def has_actions(connection: Connection, table: str, number: int) -> bool:
    """Whether anything was played in a game, as it is not in most that are aborted."""
    first = select(games.c.first_seq).where(games.c.table_id == table, games.c.number == number).scalar_subquery()
    own = actions.c.seq > first, *_logged_up_to(connection, table, number)
    return connection.scalar(select(actions.c.seq).where(*own).limit(1)) is not None


def count_finished(connection: Connection, table: str) -> int:
    """How many games a table has finished, which is also the number of the latest."""
    finished = games.c.table_id == table, games.c.ended_at.is_not(None)
    return connection.scalar(select(games.c.number).where(*finished).order_by(games.c.number.desc()).limit(1)) or 0


def game_lengths(connection: Connection, table: str, *, limit: int) -> list[GameLength]:
    """How long each of a table's first `limit` finished games is, in order.

    Asides are left out, since one can come after the end, and a finished game's length must not change.
    """
    finished = select(games.c.number).where(games.c.table_id == table, games.c.ended_at.is_not(None))
    if not (numbers := connection.scalars(finished.order_by(games.c.number).limit(limit)).all()):
        return []
    query = (
        select(actions.c.number, func.count(), func.sum(func.length(actions.c.action)))
        .where(actions.c.kind == "action", *_logged_up_to(connection, table, numbers[-1]))
        .group_by(actions.c.number)
    )
    logged = {row[0]: GameLength(*row) for row in connection.execute(query)}
    return [logged.get(number, GameLength(number, 0, 0)) for number in numbers]


def finished_games(connection: Connection, table: str, site: str, *, after: int, limit: int) -> list[Record]:
    """A page of a table's finished games, in order: those whose number is above `after`."""
    wanted = games.c.table_id == table, games.c.number > after, games.c.ended_at.is_not(None)
    rows = connection.execute(_GAMES.where(*wanted).order_by(games.c.number).limit(limit)).all()
    return _records(connection, table, site, rows) if rows else []


def finished_game(connection: Connection, table: str, number: int, site: str) -> Record:
    """A game that is known to have finished."""
    [record] = finished_games(connection, table, site, after=number - 1, limit=1)
    return record


def players_of(connection: Connection, table: str, number: int) -> list[str | None]:
    """Who had each seat in a game. Empty if there is no such game."""
    return connection.scalar(select(games.c.players).where(games.c.table_id == table, games.c.number == number)) or []


def latest_game(connection: Connection, table: str, site: str) -> Record | None:
    """A table's latest game, whose outcome is `IN_PLAY` until it ends. None if nothing has been dealt."""
    rows = connection.execute(_GAMES.where(games.c.table_id == table).order_by(games.c.number.desc()).limit(1)).all()
    return _records(connection, table, site, rows)[0] if rows else None


def _records(connection: Connection, table: str, site: str, rows: Sequence[Any]) -> list[Record]:
    """The records for the rows of a table's games, which follow one another."""
    steps = defaultdict(list)
    for step in connection.execute(
        select(actions)
        .where(actions.c.seq > rows[0].first_seq, *_logged_up_to(connection, table, rows[-1].number))
        .order_by(actions.c.seq)
    ):
        steps[step.number].append(Step(step.seat, step.action, step.clock))
    occasion = _occasion(connection, table, rows[0].parent) if rows[0].parent else {}
    return [
        Record(
            table=table,
            number=row.number,
            site=site,
            started=datetime.fromtimestamp(row.started_at, UTC),
            players=tuple(row.players),
            format=replace(_format.validate_python(row.terms["format"]), title=stored_format_title(row.terms)),
            setup=row.setup,
            steps=tuple(steps[row.number]),
            outcome=IN_PLAY if row.ended_at is None else read_outcome(row.outcome),
            berserk=tuple(row.berserk or ()),
            **occasion,
        )
        for row in rows
    ]


def _occasion(connection: Connection, table: str, tournament: str) -> dict[str, Any]:
    """What the records of a table's games say of its tournament: the name, the round and any corrected result."""
    query = (
        select(*tournaments.c["name", "title", "format"], *pairings.c["round", "leg", "result", "corrected"])
        .outerjoin_from(tournaments, pairings, pairings.c.table_id == table)
        .where(tournaments.c.id == tournament)
    )
    if (row := connection.execute(query).first()) is None:
        return {}
    round = f"{row.round}.{row.leg}" if row.format == "knockout" else str(row.round)
    return {
        "event": row.name or row.title,
        "round": None if row.round is None or row.format == "arena" else round,
        "corrected": _CORRECTIONS[row.result] if row.corrected else None,
    }


def _logged_up_to(connection: Connection, table: str, last: int) -> list[ColumnElement[bool]]:
    """The conditions for a table's actions that stand, up to the end of game `last`.

    The log is indexed by `seq`, so without a bound on that the database would read on through every later game.
    """
    end = connection.scalar(select(games.c.first_seq).where(games.c.table_id == table, games.c.number == last + 1))
    conditions = [actions.c.table_id == table, actions.c.number <= last, actions.c.kind != "undone"]
    return conditions if end is None else [*conditions, actions.c.seq <= end]
