"""The lease, which makes one process the only one that can write as its arbiter.

Every commit begins by updating the arbiter's row where it still names this process. That renews the lease, stores
hall time, and locks the row, so nobody can take the lease while the commit is under way. A process that was paused
and has lost its lease finds no such row, and its commit is rolled back.
"""

import secrets
import time
from functools import cache

from sqlalchemy import Connection, Update, bindparam, select, update

from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Row, Write
from components.runtime.db.database import durable_commit, now, set_locally, upsert, within
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import arbiters

LEASE_SECONDS = 3
RENEW_SECONDS = 1
_STALLED = "2s"  # PostgreSQL then ends the transaction of a process that was paused in it, and frees its locks.


class FencedError(Exception):
    """The lease has gone to another process, or the tables to another arbiter."""


class Lease:
    def __init__(self, jid: str, hall_time: HallTime) -> None:
        self._jid, self._time = jid, hall_time
        self._holder = secrets.token_hex(8)
        self._renewed = time.monotonic()
        self.serving_since: float | None = None
        """When players last became able to reach this arbiter. None while they cannot; then others adopt its tables."""
        self.serial = 0
        """Counts the tables that this arbiter has opened."""

    @property
    def is_overdue(self) -> bool:
        """Whether the last renewal is so old that the process must have been paused."""
        return time.monotonic() - self._renewed > 2 * RENEW_SECONDS

    def take(self, connection: Connection) -> float | None:
        """Takes the lease and returns the stored hall time. Returns None while another process holds the lease."""
        blank = {"hall_time": 0, "held_at": 0, "served_at": 0, "serial": secrets.randbits(32)}
        connection.execute(upsert(connection, arbiters), {"jid": self._jid, **blank})
        ours, holder = arbiters.c.jid == self._jid, arbiters.c.holder
        free = holder.is_(None) | (holder == self._holder) | ~within(connection, arbiters.c.held_at, LEASE_SECONDS)
        taking = _with_settings(update(arbiters).where(ours, free), connection.dialect.name)
        if not connection.execute(taking.values(holder=self._holder, held_at=now(connection.dialect.name))).rowcount:
            return None
        reading, self.serial = connection.execute(select(arbiters.c.hall_time, arbiters.c.serial).where(ours)).one()
        return float(reading)

    def fence(self) -> Write:
        """The first write of every commit. It renews the lease, or fails the commit if the lease has been lost."""
        self._renewed = time.monotonic()
        row = {"arbiter": self._jid, "process": self._holder, "hall_time": self._time.now(), "serial": self.serial}
        return _renew if self.serving_since is None else _renew_serving, row

    def surrender(self) -> Write:
        """The write that releases the lease at shutdown, so that the next process need not wait for it to lapse."""
        return _surrender, {"arbiter": self._jid}


def living(connection: Connection) -> set[str]:
    """The arbiters that players can reach."""
    return set(
        connection.scalars(select(arbiters.c.jid).where(within(connection, arbiters.c.served_at, LEASE_SECONDS)))
    )


def revoke(connection: Connection, jid: str) -> float | None:
    """Ends an arbiter's lapsed lease, and returns its last hall time. None if it lives after all, or is in a commit."""
    lapsed = arbiters.c.jid == jid, ~within(connection, arbiters.c.served_at, LEASE_SECONDS)
    reading: float | None = connection.scalar(
        select(arbiters.c.hall_time).where(*lapsed).with_for_update(skip_locked=True)
    )
    if reading is not None:
        connection.execute(update(arbiters).where(arbiters.c.jid == jid).values(holder=None))
    return reading


def _with_settings(statement: Update, dialect: str) -> Update:
    """The statement, which on PostgreSQL also makes its transaction durable, and limits how long it may stall."""
    if dialect == "sqlite":
        return statement
    return statement.where(durable_commit(), set_locally("idle_in_transaction_session_timeout", _STALLED))


@cache
def _renewal(dialect: str, serving: bool) -> Prepared:
    ours = arbiters.c.jid == bindparam("arbiter"), arbiters.c.holder == bindparam("process")
    stamps = dict.fromkeys(("held_at", "served_at") if serving else ("held_at",), now(dialect))
    return Prepared(_with_settings(update(arbiters).where(*ours), dialect).values(stamps))


def _renew(connection: Connection, rows: list[Row], serving: bool = False) -> None:
    if not _renewal(connection.dialect.name, serving)(connection, rows):
        raise FencedError("this process has lost its lease")


def _renew_serving(connection: Connection, rows: list[Row]) -> None:
    _renew(connection, rows, serving=True)


def _surrender(connection: Connection, rows: list[Row]) -> None:
    connection.execute(update(arbiters).where(arbiters.c.jid == rows[0]["arbiter"]).values(holder=None, served_at=0))
