"""Failover: sees which arbiters and rooms components are alive, and adopts the tables of arbiters that are not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from arbiter.cluster.player_rerouting import NOTICE_SECONDS, Rerouting
from arbiter.cluster.stopped_clocks import StoppedClocks
from arbiter.feature import Feature, NoteHandlers
from arbiter.live.changes import TableOpened
from arbiter.live.loader import TableLoader
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from arbiter.store import lease, ownership
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import LEASE_SECONDS, Lease
from components.runtime.config.settings import Settings
from components.runtime.db import heartbeat
from components.runtime.xmpp.notes import Hello
from tablehall import Refusal

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
CLUSTER_LOOK_SECONDS = 0.25
ROOMS_SILENT_SECONDS = NOTICE_SECONDS - LOOK_SECONDS
CLAIM_TABLES = 100  # At a time. While they are replayed nothing else moves, and the other survivors claim the next.


class _Findings(NamedTuple):
    living: set[str]
    lapsed: set[str]
    """The dead arbiters that still own a table or hold a wallet."""
    has_unowned: bool
    rooms_beats: bool


@dataclass(eq=False)
class Failover(Feature):
    settings: Settings
    time: HallTime
    lease: Lease
    journal: Journal
    arbiters: Arbiters
    rpc: Rpc
    loader: TableLoader
    rerouting: Rerouting
    stopped_clocks: StoppedClocks
    claim_freezeouts: Callable[[], Awaitable[None]]
    _rooms: Literal["unheard", "beating", "lost"] = "unheard"
    _due: asyncio.Event = field(default_factory=asyncio.Event)

    def notes(self) -> NoteHandlers:
        return {Hello: self._hear_hello, TableOpened: lambda *_: self.hurry()}

    def hurry(self) -> None:
        """Wakes `run` for a look at once."""
        self._due.set()

    async def run(self) -> None:
        """Looks again and again, until cancelled."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLUSTER_LOOK_SECONDS if self.settings.shards else LOOK_SECONDS):
                    await self._due.wait()
            self._due.clear()
            try:
                await self.look()
            except Refusal:  # The database is away, which the journal has logged.
                pass
            except Exception:
                log.exception("Failover could not look at the hall.")

    async def look(self) -> None:
        """Reads who is alive, reroutes the players of those who have died, and claims the tables that have no owner."""
        if self.lease.serving_since is None:
            return
        living, lapsed, unowned, rooms_beats = await self.journal.read(self._read)
        self._note_arbiters(living)
        self._note_rooms(rooms_beats)
        self.stopped_clocks.follow_lobby()
        if not self.settings.keeps_tables or self.lease.serving_since is None:
            return
        # After an outage that all have shared, the others get as long to come back as a lease lasts.
        for arbiter in lapsed if self.time.monotonic() - self.lease.serving_since >= LEASE_SECONDS else ():
            if await self.journal.perform(partial(ownership.evict, arbiter=arbiter)):
                log.warning("The lease of %s has lapsed, so its tables are taken over.", arbiter)
                unowned = True
        if unowned:
            await self.claim_freezeouts()
        while unowned and self.lease.serving_since is not None:
            unowned = await self.loader.claim(ownership.UNOWNED, CLAIM_TABLES) == CLAIM_TABLES

    def _hear_hello(self, sibling: str, hello: Hello) -> None:
        if sibling == self.settings.rooms_jid:  # It sends its snapshot of occupants unasked.
            self._rooms = "unheard"
            self.rerouting.rooms_restarted()
        elif sibling in self.arbiters.others:
            restarted = sibling in self.arbiters.living and not hello.answering
            self.arbiters.living.add(sibling)
            if not hello.answering:
                self.rpc.notify(sibling, Hello(answering=True))
            if sibling == self.settings.lobby_jid and self.journal.is_loaded:
                (self.rerouting.lobby_restarted if restarted else self.rerouting.lobby_back)()

    def _read(self, connection: Connection) -> _Findings:
        living = lease.living(connection)
        rooms_beats = heartbeat.is_serving(connection, self.settings.rooms_jid, ROOMS_SILENT_SECONDS)
        if not self.settings.keeps_tables:  # So it adopts none.
            return _Findings(living, set(), False, rooms_beats)
        lapsed = ownership.owners(connection) - living - {self.settings.arbiter_jid}
        return _Findings(living, lapsed, ownership.has_unowned(connection), rooms_beats)

    def _note_arbiters(self, living: set[str]) -> None:
        before, now = self.arbiters.living, living & {*self.arbiters.others}
        self.arbiters.living = now
        self.rpc.give_up_on(before - now)
        if self.settings.lobby_jid in before - now:
            self.rerouting.lobby_lost()
        elif self.settings.lobby_jid in now - before:
            self.rerouting.lobby_back()
        elif self.settings.lobby_jid in now:
            self.rerouting.lobby_seen_alive()

    def _note_rooms(self, beating: bool) -> None:
        """Follows the heartbeat of rooms. Nothing is sent to it while a player thinks, so nothing would bounce."""
        if beating and self._rooms == "lost":
            self.rpc.notify(self.settings.rooms_jid, Hello())
        if beating:
            self._rooms = "beating"
        elif self._rooms == "beating":
            self._rooms = "lost"
            self.rerouting.rooms_lost()
