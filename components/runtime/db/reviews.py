"""The table `reviews`, whose rows are first the review process's queue and then its results.

A game has at most one row, and a row that is done never changes, so each review is stored once.
"""

from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select, tuple_, update

from components.runtime.db.database import now, upsert
from components.runtime.db.schema import reviews
from tablehall import Json

Origin = Literal["chat", "web", "log"]
"""Who wants a review: someone by XMPP or by HTTP, or nobody yet, if it comes from the log of finished games."""

MOST_WAITING = 50
"""How many games of each origin may wait. So a flood from one origin keeps no other out."""
MOST_ATTEMPTS = 3

_WAITING = reviews.c.status == "waiting"


class Key(NamedTuple):
    table: str
    number: int


class Claim(NamedTuple):
    """A review that is being attempted."""

    key: Key
    is_asked_for: bool


def read(connection: Connection, key: Key) -> Row[*tuple[Any, ...]] | None:
    """A game's row, with its `age` in seconds since it was queued."""
    age = now(connection.dialect.name) - reviews.c.queued_at
    return connection.execute(select(reviews, age.label("age")).where(*_at(key))).first()


def room(connection: Connection, origin: Origin) -> int:
    """How many more games of this origin may wait."""
    waiting = connection.execute(select(func.count()).where(_WAITING, reviews.c.origin == origin)).scalar_one()
    return max(0, MOST_WAITING - waiting)


def count_waiting(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(_WAITING)).scalar_one()


def count_ahead(connection: Connection, queued_at: float) -> int:
    """How many requests are served before one that was queued at this time."""
    earlier = _WAITING, reviews.c.origin != "log", reviews.c.queued_at < queued_at
    return connection.execute(select(func.count()).where(*earlier)).scalar_one()


def has_requests(connection: Connection) -> bool:
    """Whether any game waits that someone has asked for."""
    return connection.scalar(select(reviews.c.number).where(_WAITING, reviews.c.origin != "log").limit(1)) is not None


def enqueue(connection: Connection, key: Key, origin: Origin) -> None:
    """Queues a game. A request also moves one from the log forward, and revives one that has been given up."""
    queued = {"status": "waiting", "origin": origin, "queued_at": now(connection.dialect.name), "attempts": 0}
    connection.execute(upsert(connection, reviews).values(table_id=key.table, number=key.number, **queued))
    if origin != "log":
        revivable = reviews.c.status.in_(("failed", "no-engine")) | (_WAITING & (reviews.c.origin == "log"))
        connection.execute(update(reviews).where(*_at(key), revivable).values(reason=None, **queued))


def requeue_without_engine(connection: Connection, older_than: float) -> None:
    """Queues again, as far as there is room, the games that lacked an engine more than so many seconds ago."""
    stale = reviews.c.status == "no-engine", reviews.c.queued_at < now(connection.dialect.name) - older_than
    key = reviews.c.table_id, reviews.c.number
    if keys := connection.execute(select(*key).where(*stale).limit(room(connection, "log"))).all():
        revived = update(reviews).where(*stale, tuple_(*key).in_(keys))
        connection.execute(revived.values(status="waiting", origin="log", attempts=0, reason=None))


def claim(connection: Connection, *, only_requests: bool) -> Claim | None:
    """Counts an attempt at the next game, with requests first. One that has used up its attempts is given up.

    The attempt is counted before the work, so even a game that kills the whole process is not tried for ever.
    """
    is_from_log = reviews.c.origin == "log"
    query = select(reviews).where(_WAITING).order_by(is_from_log, reviews.c.queued_at).limit(1)
    while row := connection.execute(query.where(~is_from_log) if only_requests else query).first():
        key = Key(row.table_id, row.number)
        if row.attempts < MOST_ATTEMPTS:
            _change(connection, key, attempts=reviews.c.attempts + 1)
            return Claim(key, row.origin != "log")
        _change(connection, key, status="failed")
    return None


def release(connection: Connection, key: Key) -> None:
    """Takes back an attempt that was cut short through no fault of the game's."""
    connection.execute(
        update(reviews).where(*_at(key), _WAITING, reviews.c.attempts > 0).values(attempts=reviews.c.attempts - 1)
    )


def store(connection: Connection, key: Key, review: Json) -> None:
    """Stores a game's review, unless it has one."""
    unstored = update(reviews).where(*_at(key), reviews.c.status != "done")
    connection.execute(unstored.values(status="done", review=review, reason=None))


def lack_engine(connection: Connection, key: Key, reason: Json) -> None:
    """Takes a game out of the queue, because a program that its review needs is missing."""
    _change(connection, key, status="no-engine", reason=reason, queued_at=now(connection.dialect.name))


def _change(connection: Connection, key: Key, **values: object) -> None:
    connection.execute(update(reviews).where(*_at(key), _WAITING).values(**values))


def _at(key: Key) -> tuple[ColumnElement[bool], ...]:
    return reviews.c.table_id == key.table, reviews.c.number == key.number
