"""The table `refunds`. A game has at most one row for each player, so no loss is given back twice."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from components.runtime.db.schema import ratings, refunds, results

_IS_ITS_GAME = (
    (refunds.c.jid == results.c.jid)
    & (refunds.c.table_id == results.c.table_id)
    & (refunds.c.number == results.c.number)
)


class Refund(NamedTuple):
    jid: str
    pool: str
    points: int
    games: int


def owed(connection: Connection, cheat: str, since: float) -> list[Refund]:
    """What each opponent has lost on balance, the most first. It scans: no index leads from an opponent to results."""
    found = [_sum(games) for games in _open_games(connection, cheat, since)]
    return sorted((one for one in found if one.points > 0), key=lambda one: (-one.points, one.jid, one.pool))


def give(connection: Connection, cheat: str, since: float, victims: Collection[str], now: float) -> list[Refund]:
    """Raises these victims' ratings by what they are owed at this moment. The transaction must hold their locks."""
    given = []
    for games in _open_games(connection, cheat, since, results.c.jid.in_(victims)):
        if (refund := _sum(games)).points > 0:
            rows = [{"table_id": game.table_id, "number": game.number, "points": -game.change} for game in games]
            connection.execute(insert(refunds).values(jid=refund.jid, made_at=now, told=False), rows)
            theirs = ratings.c.jid == refund.jid, ratings.c.pool == refund.pool
            connection.execute(update(ratings).where(*theirs).values(rating=ratings.c.rating + refund.points))
            given.append(refund)
    return given


def untold(connection: Connection) -> list[Refund]:
    """The refunds of which no message is known to have gone out."""
    keys = refunds.c.jid, results.c.pool
    query = select(*keys, func.sum(refunds.c.points), func.count()).join_from(refunds, results, _IS_ITS_GAME)
    return [Refund(*row) for row in connection.execute(query.where(~refunds.c.told).group_by(*keys).order_by(*keys))]


def mark_told(connection: Connection, victims: Collection[str]) -> None:
    connection.execute(update(refunds).where(refunds.c.jid.in_(victims)).values(told=True))


def _open_games(
    connection: Connection, cheat: str, since: float, *conditions: ColumnElement[bool]
) -> Iterable[list[Row[*tuple[Any, ...]]]]:
    """For each opponent and pool, the rated games against the cheat that no refund has covered."""
    rated = results.c.opponent == cheat, results.c.pool.is_not(None), results.c.ended_at >= since
    query = select(results).outerjoin(refunds, _IS_ITS_GAME).where(*rated, refunds.c.jid.is_(None), *conditions)
    groups = defaultdict(list)
    for game in connection.execute(query):
        groups[game.jid, game.pool].append(game)
    return groups.values()


def _sum(games: list[Row[*tuple[Any, ...]]]) -> Refund:
    return Refund(games[0].jid, games[0].pool, -sum(game.change for game in games), len(games))
