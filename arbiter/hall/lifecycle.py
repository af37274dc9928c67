"""Loads the hall from the database, loads it again after a failed commit, and runs hall time while it can serve."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from arbiter.feature import Feature, Restore, Spawn
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.live.recaps import Recaps
from arbiter.live.receipts import Receipts
from arbiter.live.updates import Updates
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.rpc import Rpc
from arbiter.store import ownership
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import LEASE_SECONDS, Lease
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.db.database import Database, describe
from components.runtime.xmpp.notes import Hello
from tablehall import Failure

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
STANDBY_SECONDS = 0.2
IN_FLIGHT_SECONDS = 0.25  # What was sent this long before the link failed may not have got through.


@dataclass(eq=False)
class Lifecycle:
    database: Database
    time: HallTime
    lease: Lease
    journal: Journal
    addresses: Addresses
    audiences: Audiences
    rpc: Rpc
    tables: TableIndex
    receipts: Receipts
    recaps: Recaps
    updates: Updates
    topology: Topology
    features: Sequence[Feature]
    spawn: Spawn
    _connected: bool = False
    _silent_since: float | None = None
    _failed_at: float | None = None
    """When the link stopped working, until it works again."""
    _wait: float | None = None
    """While the link is silent, what was left of a wait of the clocks. None if the hall must be opened afresh."""

    async def open(self) -> None:
        """Loads the hall. While another process is this arbiter, it stands by."""
        tries = 0
        while not await self._load():
            if (tries := tries + 1) == round(2 * LEASE_SECONDS / STANDBY_SECONDS):
                log.warning("Another process is %s. This one stands by until it stops.", self.addresses.arbiter)
            await asyncio.sleep(STANDBY_SECONDS)

    def close(self) -> None:
        """Releases the lease at shutdown. A shard also releases its tables, so that another can adopt them at once."""
        self._stop_serving()
        if self.journal.is_loaded:
            if self._failed_at is None:
                self.receipts.store_now()
            self.topology.hand_over()
            self.journal.close(self.lease.surrender())
        self.journal.is_loaded = False

    def set_connected(self, connected: bool) -> None:
        """Is told when the XMPP server has accepted the arbiter, or has been lost."""
        self._connected, self._silent_since = connected, None
        if not connected and self._failed_at is None:
            self._failed_at = self.time.monotonic()
        self._stop_serving()
        self._serve_if_able()

    def set_silent(self, seconds: float | None) -> None:
        """Is told when the link has carried nothing for so many seconds, or for None that it works again.

        The clocks get those seconds back, and stand still. Nothing has been lost, so only the clocks are sent again.
        """
        if seconds is not None:
            self._wait = self.time.waiting if self.lease.serving_since is not None else None
            self._silent_since, self.lease.serving_since = self.time.monotonic(), None
            if self._failed_at is None:
                self._failed_at = self._silent_since - seconds
            self.time.pause(back=seconds)
            self.journal.renew()  # That stores the new reading.
        elif (since := self._silent_since) is not None:
            self._silent_since = None
            if self._wait is None:
                self._serve_if_able()
            else:  # After a long silence, the server needs a moment to pass on what players have sent meanwhile.
                self._serve(after=max(self._wait, min(RETURN_SECONDS, (self.time.monotonic() - since) / 4)))
                self.updates.resend(self.tables.unfinished)

    def recover(self) -> None:
        """Drops what is in memory after a failed commit, and loads it again shortly."""

        async def reload() -> None:
            await asyncio.sleep(RETRY_SECONDS)
            if not await self._load():
                raise Failure(f"another process has taken over as {self.addresses.arbiter}, so this one stops.")

        self._stop_serving()
        for feature in self.features:  # At once, so that no path can show or change a state that was never stored.
            feature.forget()
        self.spawn(reload())

    async def _load(self) -> bool:
        """Replaces memory by what is stored, however long the database is away. False if the lease is another's."""
        while True:
            try:
                if (reading := await self.database.run(self._take_over)) is None:
                    return False
                restores = await self.database.run(self._read)
                break
            except SQLAlchemyError as error:
                log.error("Cannot read the database, and will try again: %s", describe(error))
                await asyncio.sleep(RETRY_SECONDS)
        self.time.reset(reading)
        self.journal.is_loaded = True
        for restore in restores:
            restore()
        self._serve_if_able()
        return True

    def _take_over(self, connection: Connection) -> float | None:
        """Takes the lease and returns the stored hall time, or None if another process holds it."""
        if (reading := self.lease.take(connection)) is not None:
            self.topology.take_over(connection, reading)
            ownership.drop_holds(connection, self.addresses.arbiter)
        return reading

    def _read(self, connection: Connection) -> list[Restore]:
        return [restore for feature in self.features if (restore := feature.load(connection))]

    def _stop_serving(self) -> None:
        self.time.pause()
        self.lease.serving_since = self._wait = None

    def _serve(self, after: float) -> None:
        self._failed_at = None
        self.time.resume(after=after)
        self.lease.serving_since = self.time.monotonic()
        self.journal.renew()

    def _serve_if_able(self) -> None:
        """Starts the clocks, greets the other components, and shows every table again."""
        if not (self.journal.is_loaded and self._connected and self._silent_since is None):
            return
        doubt = 0 if self._failed_at is None else self.time.monotonic() - self._failed_at + IN_FLIGHT_SECONDS
        self._serve(after=RETURN_SECONDS if self.tables.open else 0)
        self.audiences.clear()
        for sibling in (self.addresses.login, self.addresses.rooms):
            self.rpc.notify(sibling, Hello())
        self.rpc.notify_others(Hello())
        self.recaps.show_all(self.tables.unfinished, doubt)
        self.recaps.show_endings((table for table in self.tables if table.status == "finished"), doubt)
