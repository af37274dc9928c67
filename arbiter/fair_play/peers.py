"""The reviewed games of other people in the hall whose rating is near an account's."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from arbiter.fair_play.history import FEWEST_ACTIONS
from components.runtime.db.schema import actions, games, ratings, results, reviews, sanctions
from tablehall import Json

NEAR_POINTS = 200
MOST_PEOPLE, GAMES_EACH, RESULTS_SEARCHED = 20, 5, 100


def reviewed_games(
    connection: Connection, jid: str, pool: str, rating: float, house: Collection[str]
) -> list[list[tuple[Json, int]]]:
    """For each of the nearest people who has any, their latest reviews in this pool, each with their seat.

    Bots and the banned are left out. So are games against the account itself, which may not have been fair.
    """
    column, banned = ratings.c, select(sanctions.c.name).where(sanctions.c.kind == "ban")
    nearest = (
        select(column.jid)
        .where(column.pool == pool, ~column.bot, column.rating.between(rating - NEAR_POINTS, rating + NEAR_POINTS))
        .where(column.jid.not_in([jid, *house]), column.jid.not_in(banned))
        .order_by(column.established.desc(), func.abs(column.rating - rating), column.jid)
    )
    people = connection.scalars(nearest.limit(MOST_PEOPLE)).all()
    return [found for peer in people if (found := _latest(connection, peer, pool, jid))]


def _latest(connection: Connection, peer: str, pool: str, not_against: str) -> list[tuple[Json, int]]:
    own = select(results).where(results.c.jid == peer).order_by(results.c.ended_at.desc())
    played = own.limit(RESULTS_SEARCHED).subquery()
    logged = actions.c.table_id == games.c.table_id, actions.c.number == games.c.number, actions.c.kind == "action"
    length = select(func.count()).where(*logged).scalar_subquery()
    query = (
        select(reviews.c.review, games.c.players)
        .join_from(played, games, (games.c.table_id == played.c.table_id) & (games.c.number == played.c.number))
        .join(reviews)
        .where(played.c.pool == pool, played.c.opponent != not_against, reviews.c.status == "done")
        .where(length >= FEWEST_ACTIONS)
        .order_by(played.c.ended_at.desc())
    )
    rows = connection.execute(query.limit(GAMES_EACH))
    return [(review, players.index(peer)) for review, players in rows if peer in players]
