"""Reads tournaments as JSON, for the arbiter's notices and for the web. The director keeps the rows current."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from components.runtime.db.schema import entrants, pairings, tournaments
from components.runtime.titles import stored_title
from tablehall import Json

_ENTERED = select(func.count()).where(entrants.c.tournament == tournaments.c.id).scalar_subquery()
_SUMMARIES = select(tournaments, _ENTERED.label("entrants"))
_SHOWN = (
    *("id", "name", "title", "format", "game", "organiser", "club", "private", "status", "paused", "cancelled"),
    *("round", "rounds", "entrants", "made_at", "starts_at", "started_at", "ended_at", "due_at", "series"),
)
_BY_RANK = entrants.c.rank == 0, entrants.c.rank, func.coalesce(entrants.c.rating, 0).desc(), entrants.c.number


def summary(connection: Connection, id: str) -> Json | None:
    """A tournament without its players. None if there is no such tournament."""
    return next(iter(summaries(connection, tournaments.c.id == id)), None)


def summaries(
    connection: Connection, *wanted: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> list[Json]:
    """The wanted tournaments: those that are playing, then the next to start, then the latest to have ended."""
    column = tournaments.c
    order = (
        *(column.status == "finished", column.status == "waiting", func.coalesce(column.ended_at, 0).desc()),
        *(column.starts_at.is_(None), column.starts_at, column.made_at),
    )
    query = _SUMMARIES.where(*wanted).order_by(*order).offset(offset).limit(limit)
    return [_summary(row) for row in connection.execute(query)]


def standings(connection: Connection, id: str, *, offset: int = 0, limit: int | None = None) -> Json | None:
    """A tournament's summary, with its `players` in order of rank. Before the start they go by rating."""
    if (found := summary(connection, id)) is None:
        return None
    query = select(entrants).where(entrants.c.tournament == id).order_by(*_BY_RANK).offset(offset).limit(limit)
    rows = enumerate(connection.execute(query), offset + 1)
    return found | {"players": [_player(row, place) for place, row in rows]}


def games(connection: Connection, id: str, *wanted: ColumnElement[bool]) -> list[Json]:
    """A tournament's pairings in order. `first`, `second` and `draw_odds` are the `number` of a player."""
    column = pairings.c
    query = select(pairings).where(column.tournament == id, *wanted).order_by(column.round, column.board, column.leg)
    keys = "round", "board", "leg", "first", "second", "result", "draw_odds", "corrected"
    rows = connection.execute(query).mappings()
    return [{**row["facts"], **{key: row[key] for key in keys}, "table": row["table_id"]} for row in rows]


def _summary(row: Row[*tuple[Any, ...]]) -> Json:
    summary = {key: getattr(row, key) for key in _SHOWN} | {"rated": row.terms["rated"], "plan": row.plan}
    summary["title"] = stored_title(row.title, row.terms, row.plan)
    summary["in_break"] = row.status == "playing" and row.state.get("break_after") == row.round
    summary["at_once"] = row.plan.get("pace") == "at-once"
    if row.format == "freezeout":
        format = row.terms["format"]
        seconds = format["clock"]["delay"] if format["clock"] else 0
        summary["seating"] = {"seats": format["seats"], "stack": format["stack"], "seconds": seconds}
    elif variant := row.terms["format"]["options"].get("variant"):
        summary["variant"] = variant
    return summary | {key: row.state[key] for key in ("prizes",) if key in row.state}


def _player(row: Row[*tuple[Any, ...]], place: int) -> Json:
    keys = "jid", "number", "seed", "rating", "bot", "status", "points", "tiebreaks"
    player: Json = {**row.facts, **{key: getattr(row, key) for key in keys}, "rank": row.rank or place}
    return player if row.prize is None else player | {"prize": row.prize}
