"""The watch: it sees which siblings live, and adopts the tables of the arbiters that do not."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Literal

from sqlalchemy import Connection

from arbiter.cluster.rerouting import NOTICE_SECONDS, Rerouting
from arbiter.hall.lifecycle import Hall
from arbiter.store import lease, ownership
from arbiter.store.lease import LEASE_SECONDS
from components.runtime.db import heartbeat
from components.runtime.xmpp import notes
from tablehall import Refusal

log = logging.getLogger(__name__)

WATCH_SECONDS = 1
CLUSTER_WATCH_SECONDS = 0.25
ROOMS_SILENT_SECONDS = NOTICE_SECONDS - WATCH_SECONDS
CLAIM_TABLES = 100  # At a time. While they are replayed nothing else moves, and the other survivors claim the next.


class Failover:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._settings = hall, hall.settings
        self.guide = Rerouting(hall)
        self._rooms: Literal["unheard", "beating", "lost"] = "unheard"
        self._due = asyncio.Event()
        hall.porter.on_adoption = self.guide.welcome

    def hurry(self) -> None:
        self._due.set()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLUSTER_WATCH_SECONDS if self._settings.shards else WATCH_SECONDS):
                    await self._due.wait()
            self._due.clear()
            try:
                await self.look()
            except Refusal:  # The database is away, which the journal has logged.
                pass
            except Exception:
                log.exception("The watch failed.")

    async def look(self) -> None:
        hall = self._hall
        if hall.lease.serving_since is None:
            return
        living, lapsed, strays, rooms_beats = await hall.journal.read(self._read)
        self._count(living)
        self._mind_rooms(rooms_beats)
        if not self._settings.keeps_tables or hall.lease.serving_since is None:
            return
        # After an outage that all have shared, the others get as long to come back as a lease lasts.
        for arbiter in lapsed if hall.time.monotonic() - hall.lease.serving_since >= LEASE_SECONDS else ():
            if await hall.journal.perform(partial(ownership.evict, arbiter=arbiter)):
                log.warning("The lease of %s has lapsed, so its tables are taken over.", arbiter)
                strays = True
        while strays and hall.lease.serving_since is not None:
            strays = await hall.porter.claim(ownership.STRAY, CLAIM_TABLES) == CLAIM_TABLES

    def greet(self, peer: str, note: notes.Hello) -> None:
        """Another arbiter has connected, and notes between the two may have been lost."""
        hall = self._hall
        hall.profiles.doubt_all()
        restarted = peer in hall.roster.peers and not note.answering
        hall.roster.peers.add(peer)
        if not note.answering:
            hall.post.to(peer, notes.Hello(answering=True))
        if peer == self._settings.lobby_jid and hall.loaded:
            hall.spawn(hall.sanctions.reload())
            (self.guide.lobby_restarted if restarted else self.guide.lobby_back)()

    def greet_rooms(self) -> None:
        """Rooms has connected, and sends its snapshot unasked."""
        self._rooms = "unheard"
        self.guide.rooms_restarted()

    def _read(self, connection: Connection) -> tuple[set[str], set[str], bool, bool]:
        living = lease.living(connection)
        lapsed = ownership.proprietors(connection) - living - {self._settings.arbiter_jid}
        rooms_beats = heartbeat.is_serving(connection, self._settings.rooms_jid, ROOMS_SILENT_SECONDS)
        return living, lapsed, ownership.has_strays(connection), rooms_beats

    def _count(self, living: set[str]) -> None:
        hall, lobby = self._hall, self._settings.lobby_jid
        before, peers = hall.roster.peers, living & {*self._settings.arbiter_jids} - {self._settings.arbiter_jid}
        hall.roster.peers = peers
        hall.questions.give_up_on(before - peers)
        if lobby in before - peers:
            self.guide.lobby_lost()
        elif lobby in peers - before:
            self.guide.lobby_back()

    def _mind_rooms(self, beating: bool) -> None:
        """Nothing bounces while it is a player's turn, nor from a process that is only paused."""
        if beating and self._rooms == "lost":
            self._hall.post.to_rooms(notes.Hello())
        if beating:
            self._rooms = "beating"
        elif self._rooms == "beating":
            self._rooms = "lost"
            self.guide.rooms_lost()
