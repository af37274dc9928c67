"""How one player has fared against others: in their games, and by their places in the freezeouts that they shared."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, case, func, literal, select, union_all

from components.runtime.db.schema import entrants, results, tournaments
from tablehall import Json

Opponents = Sequence[str] | Select[str]


def scores(
    connection: Connection, jid: str, opponents: Opponents, *, private: bool, offset: int = 0, limit: int | None = None
) -> list[Json]:
    """A row for each opponent and game, the most often met first. Private play counts only if `private` is set."""
    met = union_all(_games(jid, opponents, private), _freezeouts(jid, opponents, private)).subquery()
    keys = met.c.opponent, met.c.game, met.c.by
    outcomes = {"wins": met.c.lead > 0, "draws": met.c.lead == 0, "losses": met.c.lead < 0}
    query = select(*keys, *(_count(outcome).label(key) for key, outcome in outcomes.items())).group_by(*keys)
    ordered = query.order_by(func.count().desc(), *keys).offset(offset).limit(limit)
    return [dict(row) for row in connection.execute(ordered).mappings()]


def _games(jid: str, opponents: Opponents, private: bool) -> Select[*tuple[Any, ...]]:
    """Single games. A stay at a table with chips has the number 0, and is left out since its opponents vary."""
    column = results.c
    query = select(column.opponent, column.game, literal("games").label("by"), (column.score - 0.5).label("lead"))
    query = query.where(column.jid == jid, column.opponent.in_(opponents), column.number > 0, column.score.is_not(None))
    return query if private else query.where(~column.private)


def _freezeouts(jid: str, opponents: Opponents, private: bool) -> Select[*tuple[Any, ...]]:
    own, other, held = entrants.alias().c, entrants.alias().c, tournaments.c
    query = select(other.jid, held.game, literal("places"), other.rank - own.rank).where(
        *(own.jid == jid, held.id == own.tournament, other.tournament == own.tournament),
        *(other.jid != jid, other.jid.in_(opponents), own.rank > 0, other.rank > 0),
        *(held.format == "freezeout", held.status == "finished", ~held.cancelled),
    )
    return query if private else query.where(~held.private)


def _count(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))
