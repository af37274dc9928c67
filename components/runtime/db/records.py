"""Finished games, read back from the action log."""

from collections import defaultdict
from datetime import UTC, datetime

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from components.runtime.db.schema import actions, games, tables
from tablehall import Format, Json, Outcome, Record, Step

_format = TypeAdapter(Format)


def read_outcome(stored: Json) -> Outcome:
    """Decodes the column `games.outcome`."""
    return Outcome(tuple(stored["scores"]), stored["reason"])


def game_at(connection: Connection, table: str) -> str | None:
    """The name of the game that a table plays; None if there is no such table."""
    name: str | None = connection.scalar(select(tables.c.game).where(tables.c.id == table))
    return name


def finished_games(connection: Connection, table: str, site: str, *, after: int, limit: int) -> list[Record]:
    """A page of a table's finished games, in order: those whose number is above `after`."""
    rows = connection.execute(
        select(games, tables.c.terms)
        .join(tables)
        .where(games.c.table_id == table, games.c.number > after, games.c.ended_at.is_not(None))
        .order_by(games.c.number)
        .limit(limit)
    ).all()
    if not rows:
        return []
    steps = defaultdict(list)
    for step in connection.execute(
        select(actions)
        .where(actions.c.table_id == table, actions.c.seq > rows[0].first_seq, actions.c.number <= rows[-1].number)
        .where(actions.c.kind != "undone")
        .order_by(actions.c.seq)
    ):
        steps[step.number].append(Step(step.seat, step.action, step.clock))
    return [
        Record(
            table=table,
            number=row.number,
            site=site,
            started=datetime.fromtimestamp(row.started_at, UTC),
            players=tuple(row.players),
            format=_format.validate_python(row.terms["format"]),
            setup=row.setup,
            steps=tuple(steps[row.number]),
            outcome=read_outcome(row.outcome),
        )
        for row in rows
    ]
