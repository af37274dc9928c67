"""Queues the rated games that nobody has asked about, from the log of finished games."""

import time

from sqlalchemy import Connection, func, select

from components.runtime import review_requests
from components.runtime.db import finished_games, records, reviews
from components.runtime.db.reviews import Key
from components.runtime.db.schema import profiles, tables
from tablehall.seconds import DAY

RETRY_ENGINE_SECONDS = 600
"""How long after an engine was missed the games that need it are tried again."""
OLDEST_SECONDS = 30 * DAY
"""Older games are passed over, or a hall's whole past would come before today's games."""

_IS_RATED = tables.c.terms["rated"].as_boolean()


def sweep(connection: Connection) -> bool:
    """Reads one batch of the log, and returns whether it held any games.

    It reads no more than the queue has room for. The rest stay in the log, so the queue is bounded and none is lost.
    """
    reviews.requeue_without_engine(connection, RETRY_ENGINE_SECONDS)
    room = reviews.room(connection, "log")
    batch = finished_games.take(connection, review_requests.SERVICE, limit=room) if room else []
    recent = [Key(game.table, game.number) for game in batch if time.time() - game.ended_at < OLDEST_SECONDS]
    rated = connection.scalars(select(tables.c.id).where(tables.c.id.in_({key.table for key in recent}), _IS_RATED))
    wanted = {table for table in rated.all() if review_requests.is_reviewable(connection, table)}
    for key in recent:
        if key.table in wanted and records.has_actions(connection, *key) and _has_a_person(connection, key):
            reviews.enqueue(connection, key, "log")
    return bool(batch)


def _has_a_person(connection: Connection, key: Key) -> bool:
    """Whether any player is no declared bot. A ladder of bots would keep the engine busy for no reader."""
    players = set(records.players_of(connection, *key)) - {None}
    bots = select(func.count()).where(profiles.c.jid.in_(players), profiles.c.bot)
    return connection.execute(bots).scalar_one() < len(players)
