"""The hall: all that the arbiter holds in memory, and how it is loaded from the database."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from arbiter.live.changes import Tables
from arbiter.live.loader import TableLoader
from arbiter.live.route_probe import RouteProbe
from arbiter.live.turn_timers import TurnTimers
from arbiter.lobby import challenges, sanctions
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.online import Online
from arbiter.lobby.sanctions import Sanction, Sanctions
from arbiter.lobby.seating import Seating
from arbiter.outbound.roster import Roster
from arbiter.outbound.router import Router
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profile, Profiles, read_profiles
from arbiter.players.wallets import Wallets
from arbiter.store import ownership
from arbiter.store import tables as storage
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Fence, Journal, Line
from arbiter.store.lease import LEASE_SECONDS, Lease
from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table import Table
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.db import schema
from components.runtime.db.database import Database, describe
from components.runtime.xmpp import notes
from tablehall import Failure, Refusal
from tablehall.wire import address

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
STANDBY_SECONDS = 0.2


class _Stored(NamedTuple):
    tables: list[storage.Stored]
    challenges: list[Challenge]
    profiles: list[Profile]
    sanctions: set[Sanction]


class Hall:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        time: HallTime,
        line: Line,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self.settings, self.database, self.time, self.spawn = settings, database, time, spawn
        self.lease, self.roster = Lease(settings.arbiter_jid, time), Roster(settings)
        fence = Fence(self.lease.fence, self._may_be_deposed)
        self.journal = journal = Journal(database, fence, line, self._commit_failed)
        self.post = post = Router(settings, self.roster, journal.speak)
        self.questions = Rpc(settings, self.roster, post)
        self.people = Online()
        self.sanctions = Sanctions(settings, journal)
        self.limits = Allowances(settings, time.monotonic)
        self.profiles = profiles = Profiles(settings, journal, post)
        self.lookout = RouteProbe(settings.arbiter_jid, time, line.send)
        self.timekeeper = TurnTimers(time, journal, post, self.lookout, line.send)
        self.bank = bank = Wallets(
            settings, journal, profiles, lambda jid: self.tables.chips_of(jid), lambda jids: self.porter.survey(jids)
        )
        self.tables: Tables = Tables(
            settings, self.lease, self.roster, journal, time, post, profiles, self.timekeeper, bank, self._table_failed
        )
        self.porter: TableLoader = TableLoader(settings, self.roster, journal, time, post, profiles, self.tables, spawn)
        self.challenges = Challenges(journal, time, post)
        self.usher = Seating(
            settings, self.roster, time, self.limits, post, self.people, profiles, bank, self.tables, self.challenges
        )
        self.loaded = False
        """False while memory cannot be trusted. Every request is then refused."""
        self._connected = False

    async def open(self) -> None:
        """Loads the hall. While another process is this arbiter, it stands by."""
        tries = 0
        while not await self._load():
            if (tries := tries + 1) == round(2 * LEASE_SECONDS / STANDBY_SECONDS):
                log.warning("Another process is %s. This one stands by until it stops.", self.settings.arbiter_jid)
            await asyncio.sleep(STANDBY_SECONDS)

    def close(self) -> None:
        """Writes its last. A shard leaves its tables to the others."""
        self.time.pause()
        self.lease.serving_since = None
        if self.loaded:
            if self.settings.shards:
                self.journal.do(partial(ownership.vacate, arbiter=self.settings.arbiter_jid, hall_time=self.time.now()))
            self.journal.write(*self.lease.surrender())
        self.loaded = False

    def renew_lease(self) -> None:
        if self.loaded:
            self.journal.renew()

    def sweep(self) -> None:
        watching = {address.bare(jid) for table in self.tables for jid in self.post.audience(table.id)}

        def needed(jid: str) -> bool:
            busy = self.settings.is_house(jid) or self.tables.of(jid) or self.challenges.sent_by(jid)
            return jid in watching or bool(busy)

        self.profiles.sweep(needed)

    def set_connected(self, connected: bool) -> None:
        self._connected, self.lease.serving_since = connected, None
        self.time.pause()
        self._reopen()

    def note_returns(self, table: Table) -> None:
        """Whoever came back while nobody could store it must not lose to a claim that they have left."""
        for seat, player in enumerate(table.seats):
            if player and player.gone_since is not None and player.jid in self.people:
                with suppress(Refusal), self.tables.changing(table):
                    table.mark_gone(seat, None)

    async def _load(self) -> bool:
        """Replaces memory by what is stored, however long the database is away. False if the lease is another's."""
        while True:
            try:
                if (reading := await self.database.run(self._take_over)) is None:
                    return False
                stored = await self.database.run(self._read)
                break
            except SQLAlchemyError as error:
                log.error("Cannot read the database, and will try again: %s", describe(error))
                await asyncio.sleep(RETRY_SECONDS)
        self.time.reset(reading)
        self.sanctions.in_force = stored.sanctions
        self.profiles.restore(stored.profiles)
        self.porter.restore(stored.tables)
        self.challenges.restore(stored.challenges)
        for seek in self.challenges.sent_to(None):
            self.usher.pair_later(seek)
        self.loaded, self.journal.halted = True, False
        for table in self.tables.unfinished:
            self.note_returns(table)
        self._reopen()
        return True

    def _take_over(self, connection: Connection) -> float | None:
        """Takes the lease, and lets go of what the process before had in memory and this one will not."""
        if (reading := self.lease.take(connection)) is not None:
            ours = schema.tables.c.owner == self.settings.arbiter_jid
            ownership.release(connection, ours & ~storage.UNFINISHED if self.settings.keeps_tables else ours, reading)
            ownership.drop_holds(connection, self.settings.arbiter_jid)
        return reading

    def _read(self, connection: Connection) -> _Stored:
        tables = storage.load(connection, schema.tables.c.owner == self.settings.arbiter_jid)
        open_challenges = challenges.load(connection) if self.settings.is_lobby else []
        busy = [*(jid for table in tables for jid in table.players), *(one.sender for one in open_challenges)]
        house = self.settings.house.accounts if self.settings.house else ()
        return _Stored(tables, open_challenges, read_profiles(connection, [*busy, *house]), sanctions.load(connection))

    def _reopen(self) -> None:
        if not (self.loaded and self._connected):
            return
        open_tables = self.tables.unfinished
        self.time.resume(after=RETURN_SECONDS if open_tables else 0)
        self.lease.serving_since = self.time.monotonic()
        self.renew_lease()
        self.post.empty_rooms()
        for sibling in {self.settings.login_jid, self.settings.rooms_jid, *self.settings.arbiter_jids}:
            if sibling != self.settings.arbiter_jid:
                self.post.to(sibling, notes.Hello())
        for table in open_tables:
            self.tables.publish(table)

    def _may_be_deposed(self) -> bool:
        return bool(self.settings.shards) and self.loaded and self.lease.is_overdue

    def _table_failed(self, table: Table) -> None:
        self.porter.recover(table)

    def _commit_failed(self) -> None:
        async def reload() -> None:
            await asyncio.sleep(RETRY_SECONDS)
            if not await self._load():
                raise Failure(f"another process has taken over as {self.settings.arbiter_jid}, so this one stops.")

        if self.loaded:
            self.loaded, self.lease.serving_since = False, None
            self.time.pause()
            self.porter.restore([])  # At once, so that no path can show or change a state that was never stored.
            self.challenges.restore([])
            self.spawn(reload())
