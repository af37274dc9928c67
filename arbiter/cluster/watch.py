"""The watch: it sees which arbiters live, adopts the tables of those that do not, and leads their people along."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select

from arbiter.cluster import lease, ownership
from arbiter.cluster.lease import LEASE_SECONDS
from arbiter.cluster.ownership import RETURN_SECONDS
from arbiter.contact import Contact
from arbiter.hall import Hall
from arbiter.table import Table
from components.runtime import notes
from components.runtime.schema import occupants
from tablehall import Notice, Refusal

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.5
CLAIM_TABLES = 50  # At a time. While they are replayed nothing else moves, and the other survivors claim the next.


class Watch:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._settings = hall, hall.settings
        self._due = asyncio.Event()
        hall.porter.on_adoption = self._welcome

    def hurry(self) -> None:
        self._due.set()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(WATCH_SECONDS):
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
        living, lapsed, strays = await hall.journal.read(self._read)
        self._count(living)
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
        hall.roster.peers.add(peer)
        if not note.answering:
            hall.post.to(peer, notes.Hello(answering=True))
        if peer == self._settings.lobby_jid and hall.loaded:
            hall.spawn(hall.sanctions.reload())
            self._republish()

    def _read(self, connection: Connection) -> tuple[set[str], set[str], bool]:
        living = lease.living(connection)
        lapsed = ownership.proprietors(connection) - living - {self._settings.arbiter_jid}
        return living, lapsed, ownership.has_strays(connection)

    def _count(self, living: set[str]) -> None:
        hall, lobby = self._hall, self._settings.lobby_jid
        before, peers = hall.roster.peers, living & {*self._settings.arbiter_jids} - {self._settings.arbiter_jid}
        hall.roster.peers = peers
        hall.questions.give_up_on(before - peers)
        if lobby in before - peers and hall.lease.serving_since is not None:
            hall.time.resume(after=RETURN_SECONDS)  # Moves that were typed to the lobby have been lost.
            notice = Notice.of("moved", "The lobby is away just now. Play on in this chat.")
            for table, contact in self._in_chat_with_lobby():
                hall.post.tell(contact, notice, table.id)
        if lobby in before ^ peers:
            self._republish()

    def _in_chat_with_lobby(self) -> list[tuple[Table, Contact]]:
        post = self._hall.post
        seated = ((table, one.contact) for table in self._hall.tables.unfinished for one in table.players)
        return [
            (table, contact)
            for table, contact in seated
            if contact.chat and post.is_lobbys(contact.via) and contact.jid not in post.audience(table.id)
        ]

    def _republish(self) -> None:
        for table, contact in self._in_chat_with_lobby():
            self._hall.post.speak(self._hall.tables.update(table).for_contact(contact))

    def _welcome(self, adopted: list[Table]) -> None:
        hall = self._hall
        for table in adopted:
            hall.note_returns(table)
            hall.tables.publish(table)
            if table.seq == 1:
                hall.usher.invite(table, [player.contact for player in table.players])
        if adopted:
            hall.spawn(self._fetch_occupants([table.id for table in adopted]))

    async def _fetch_occupants(self, rooms: list[str]) -> None:
        elsewhere = occupants.c.room.in_(rooms), occupants.c.service != self._settings.rooms_jid
        query = select(occupants.c.service, occupants.c.room, occupants.c.jid).where(*elsewhere)
        with suppress(Refusal):
            for service, room, jid in await self._hall.journal.read(lambda connection: connection.execute(query).all()):
                if table := self._hall.tables.own(room):
                    self._lead_on(table, service, jid)

    def _lead_on(self, table: Table, service: str, jid: str) -> None:
        """Takes someone from a table's old room to its new one, whether or not the old one still runs."""
        post, tables, id = self._hall.post, self._hall.tables, table.id
        room, contact = post.room_jid(id), Contact(jid, post.desk)
        text = f"Table {id} has moved. Its room is now xmpp:{room}?join"
        post.to(service, notes.Deny(room=id, jid=jid, text=text))
        post.speak(tables.update(table).for_contact(Contact(jid, post.desk, chat=False)))
        post.tell(contact, Notice.of("moved", text, table=id, room=room))
        post.invite(contact, room)
