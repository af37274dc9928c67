"""The login component: presence comes in, and `member-login` and `member-logout` go out."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from sqlalchemy import Connection, select

from components.runtime import metrics
from components.runtime.allowances import Allowances
from components.runtime.component import Component
from components.runtime.config.settings import Settings, rooms_beside
from components.runtime.db.database import Database
from components.runtime.db.schema import declining_devices, members, sessions
from components.runtime.db.write_behind import WriteBehind
from components.runtime.xmpp import subscriptions
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.discovery import Description
from components.runtime.xmpp.errors import StanzaError
from components.runtime.xmpp.login_notes import Erased, Gone, Online, Playing, Seen, SnapshotEnd
from components.runtime.xmpp.notes import Hello, Note
from components.runtime.xmpp.stanza import Stanza
from login import client_info
from login.devices import Devices
from login.pings import Pings
from tablehall import Text
from tablehall.wire import address
from tablehall.wire.protocol import CHESSPARK, PING
from tablehall.wire.xml import element

PAGE_SECONDS = 0.01


class Login(Component):
    """Keeps track of which devices are online. It holds back what it sends until its rows are stored."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        send: Send | None = None,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(settings.login_jid, settings, send)
        self._database = database
        self._arbiters = settings.arbiter_jids
        self._write_behind = WriteBehind(database, fixed={"joined_at"})
        self._connection.gate = self._write_behind.when_stored
        self._devices, self._limits = Devices(), Allowances(settings, monotonic)
        self._pings = Pings(self._devices, self._ping, self._log_out, self._set_declining)
        self._snapshots: dict[str, Iterator[list[str]]] = {}
        self._told_of_logins = dict.fromkeys([*self._arbiters, *settings.login.notify])
        self._told_of_logouts = dict.fromkeys([*self._told_of_logins, *map(rooms_beside, self._arbiters)])

    async def start(self) -> None:
        self._devices = self._pings.devices = await self._database.run(_read_devices)
        await self.follow_languages(self._database)
        self.spawn(self._write_behind.run())
        self.spawn(client_info.keep_expiring(self._database, self.settings.login.client_info_days))
        self.every(1, self.tick)

    async def stop(self) -> None:
        await super().stop()
        await self._write_behind.flush()

    def tick(self) -> None:
        """Called once a second, to send the pings that are due. They wait while the link carries nothing."""
        if not self.is_unheard:
            self._pings.tick()

    def levels(self) -> dict[metrics.Level, float]:
        return {metrics.DEVICES: self._devices.size, metrics.WAITING_ROWS: self._write_behind.waiting_rows}

    def describe(self, iq: Stanza) -> Description:
        return Description("component", "presence", "Tablehall login", [CHESSPARK])

    def on_connection(self, up: bool) -> None:
        self._pings.set_connected(up)
        for arbiter in self._arbiters if up else ():
            self.send(self.note(arbiter, Hello()))
            self._send_snapshot(arbiter)

    def on_note(self, sibling: str, note: Note) -> None:
        if sibling not in self._arbiters:
            return
        if isinstance(note, Hello):
            self._send_snapshot(sibling)
        elif isinstance(note, Seen):
            self._log_in(note.jid, just_seen=note.just_now)
        elif isinstance(note, Playing):
            self._pings.watch(note.jids)
        elif isinstance(note, Gone):
            self._log_out(note.jid)
        elif isinstance(note, Erased):
            for device in note.devices:
                self._log_out(device)
            self._write_behind.delete(members, jid=note.account)

    def on_presence(self, presence: Stanza) -> None:
        if presence.type == "unavailable":
            self._log_out(presence.sender)
        elif subscriptions.admits(presence, self._limits):
            if not presence.type:
                self._log_in(presence.sender, client_info.read_client_info(presence.xml))
            for answer in subscriptions.answers(presence):
                self.send(answer)

    def on_message(self, message: Stanza) -> None:
        if message.body.strip() and message.type != "headline":
            text = Text("Nobody reads messages here. Write 'help' to {hall}.", hall=f"play@{self.settings.lobby_jid}")
            self.send_error(message, StanzaError("cancel", "service-unavailable", text))

    def on_response(self, stanza: Stanza) -> None:
        """Logs out a device whose presence bounces, and reads the answer to a ping."""
        if stanza.kind == "presence":
            self._log_out(stanza.sender)
        elif stanza.kind == "iq":
            self._pings.hear(stanza)

    def _log_in(self, jid: str, client: dict[str, str] | None = None, *, just_seen: bool = True) -> None:
        """Marks a device as online, and stores its client-info if any. Only a new arrival is published."""
        if not (address.local(jid) and address.resource(jid)):
            return  # Not an account's device. A server would answer pings for it for ever.
        arriving = jid not in self._devices
        self._devices.mark_present(jid)
        if client and self.settings.login.client_info_days:
            self._record_member(jid, client=client, client_at=time.time())
        elif arriving:
            self._record_member(jid)
        if arriving:
            self._write_behind.put(sessions, jid=jid)
            self._publish("member-login", jid, *self._told_of_logins)
            if just_seen:
                self._pings.send_first(jid)

    def _log_out(self, jid: str) -> None:
        if jid in self._devices:
            self._set_declining(jid, False)
            self._devices.remove(jid)
            self._record_member(jid)
            self._write_behind.delete(sessions, jid=jid)
            self._publish("member-logout", jid, *self._told_of_logouts)

    def _set_declining(self, jid: str, declines: bool) -> None:
        if declines:
            self._devices.declining.add(jid)
            self._write_behind.put(declining_devices, jid=jid)
        elif jid in self._devices.declining:
            self._devices.declining.remove(jid)
            self._write_behind.delete(declining_devices, jid=jid)

    def _record_member(self, jid: str, **columns: object) -> None:
        now = time.time()
        self._write_behind.put(members, jid=address.bare(jid), joined_at=now, seen_at=now, **columns)

    def _publish(self, event: str, jid: str, *components: str) -> None:
        news = element(event, xmlns=CHESSPARK, jid=jid)
        for component in components:
            self.send(element("message", news, from_=self.jid, to=component))

    def _ping(self, jid: str, id: str) -> None:
        self.send(element("iq", element("ping", xmlns=PING), type="get", id=id, from_=self.jid, to=jid))

    def _send_snapshot(self, arbiter: str) -> None:
        """Sends an arbiter the first page of who is online now, and the rest in the background."""
        pages = self._snapshots[arbiter] = self._devices.pages()
        self.send(self.note(arbiter, Online(first=True, jids=next(pages))))
        self.spawn(self._send_later_pages(arbiter, pages))

    async def _send_later_pages(self, arbiter: str, pages: Iterator[list[str]]) -> None:
        """Sends the pages with pauses, so that games are not held up. Stops if a newer snapshot has begun."""
        while pages is self._snapshots[arbiter] and (page := next(pages, None)):
            self.send(self.note(arbiter, Online(first=False, jids=page)))
            await asyncio.sleep(PAGE_SECONDS)
        if pages is self._snapshots[arbiter]:
            self.send(self.note(arbiter, SnapshotEnd()))


def _read_devices(connection: Connection) -> Devices:
    declining = connection.scalars(select(declining_devices.c.jid)).all()
    return Devices(connection.scalars(select(sessions.c.jid)), declining)


async def serve(settings: Settings) -> None:
    """Runs login until cancelled."""
    with closing(Database(settings.database)) as database:
        await Login(settings, database).run()
