"""Queues the rated games that nobody has asked about, from the log of finished games."""

from sqlalchemy import Connection, select

from components.runtime import review_requests
from components.runtime.db import finished_games, records, reviews
from components.runtime.db.reviews import Key
from components.runtime.db.schema import tables

_IS_RATED = tables.c.terms["rated"].as_boolean()

NO_ENGINE_SECONDS = 600
"""How long after an engine was missed the games that need it are tried again."""


def sweep(connection: Connection) -> bool:
    """Reads one batch of the log, and returns whether it had any.

    It reads no more than the queue has room for. The rest stay in the log, so the queue is bounded and none is lost.
    """
    reviews.requeue_without_engine(connection, NO_ENGINE_SECONDS)
    room = reviews.room(connection, "log")
    batch = finished_games.take(connection, review_requests.SERVICE, limit=room) if room else []
    if not batch:
        return False
    rated = select(tables.c.id).where(tables.c.id.in_({game.table for game in batch}), _IS_RATED)
    wanted = {table for table in connection.scalars(rated).all() if review_requests.is_reviewable(connection, table)}
    for key in (Key(game.table, game.number) for game in batch if game.table in wanted):
        if records.has_actions(connection, *key):
            reviews.enqueue(connection, key, "log")
    return True
