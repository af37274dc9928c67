"""The arbiter as a component: it turns stanzas into calls, and keeps hall time going."""

from collections.abc import Callable
from contextlib import closing
from time import time as unix_time
from xml.etree.ElementTree import Element

from arbiter.cluster.failover import Failover
from arbiter.commands.challenge import bounced
from arbiter.hall import presence as attendance
from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.inbound import subscriptions
from arbiter.inbound.discovery import Directory, describe
from arbiter.inbound.dispatcher import CALLS, Dispatcher
from arbiter.inbound.forms import call_for
from arbiter.inbound.peers import Peers
from arbiter.inbound.room_joins import RoomEvents
from arbiter.inbound.state_queries import state_of
from arbiter.live.warm_up import start_each_game, warm_up
from arbiter.store.hall_time import HallTime, waking_clock
from arbiter.store.journal import Line, away
from arbiter.store.lease import RENEW_SECONDS
from arbiter.table.contact import Contact
from components.runtime import metrics
from components.runtime.component import Component
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.xmpp import avatar, login_notes, notes, room_notes
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.discovery import Description
from components.runtime.xmpp.forms import Order
from components.runtime.xmpp.message_text import MessageText
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.room_notes import LOBBY
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal
from tablehall.wire import address
from tablehall.wire.protocol import NS, PING, write_refusal, write_state
from tablehall.wire.xml import Xml

TICK_SECONDS = 0.05
SWEEP_SECONDS = 300
_ACT, _STATE, _PING = f"{{{NS}}}act", f"{{{NS}}}state", f"{{{PING}}}ping"


class Arbiter(Component):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        send: Send | None = None,
        time: HallTime | None = None,
        clock: Callable[[], float] = unix_time,
    ) -> None:
        super().__init__(settings.arbiter_jid, settings, send)
        self._clock = clock
        line = Line(self.send, self._connection.rest)
        self.hall = Hall(settings, database, time or HallTime(waking_clock()), line, self.spawn)
        self._desk, self._doors = Dispatcher(self.hall), RoomEvents(self.hall)
        self._directory, self.watch = Directory(self.hall), Failover(self.hall)
        self._peers = Peers(self.hall, self._desk, self.watch)

    async def start(self) -> None:
        if self.settings.shards:  # Once it holds a lease, a slow import could cost it all its tables.
            await start_each_game()
        await self.hall.open()
        if not self.settings.shards:
            self.spawn(warm_up())
        self.every(TICK_SECONDS, self.hall.time.ring_due)
        self.every(1, self.hall.journal.tick)
        self.every(SWEEP_SECONDS, self.hall.sweep)
        self.every(RENEW_SECONDS, self.hall.renew_lease)
        self.spawn(self._directory.keep_fresh())
        self.spawn(self.watch.run())

    async def stop(self) -> None:
        await super().stop()
        self.hall.close()
        await self.hall.journal.flush()

    def trouble(self) -> str | None:
        return super().trouble() if self.hall.loaded else "cannot store anything"

    def levels(self) -> dict[metrics.Level, float]:
        hall, house = self.hall, self.settings.house.accounts if self.settings.house else ()
        return {
            metrics.TABLES: sum(table.status != "finished" for table in hall.tables),
            metrics.TABLES_IN_MEMORY: len(hall.tables),
            metrics.ALARMS: hall.time.alarms,
            metrics.MEMBERS: len(hall.people),
            metrics.HOUSE: sum(account in hall.people for account in house),
            metrics.WAITING_ROWS: hall.journal.waiting_rows,
            metrics.WAITING_CALLS: self._desk.waiting_calls,
        }

    def describe(self, iq: Stanza) -> Description:
        return describe(iq.to)

    def on_connection(self, up: bool) -> None:
        self.hall.set_connected(up)
        if up:
            self._directory.share()

    def receive(self, xml: Element) -> None:
        if self.hall.lease.is_overdue:  # The process has been frozen. Its answers must wait to learn what it has lost.
            self.hall.renew_lease()
        super().receive(xml)

    def on_iq(self, iq: Stanza) -> bool:
        if iq.type == "get" and iq.query != _PING:  # The desk counts commands. A refused ping would read as an outage.
            self.hall.limits.charge(CALLS, iq.sender)
        if iq.type == "set" and iq.query == _ACT:
            call = self._call(iq, iq.xml[0].text or "")
            call.iq, call.seq = iq, _read_seq(iq.xml[0].get("seq"))
            self._desk.take(call)
        elif iq.type == "get" and iq.query == _STATE:
            self.spawn(self._answer_state(iq))
        elif isinstance(taken := self._directory.menu(iq.sender).take(iq), Order):
            self._desk.take(call_for(self.hall, taken, Contact(iq.sender, address.bare(iq.to)), _table_at(iq.to)))
        elif answer := taken or self._directory.answer(iq) or avatar.answer(iq):
            self._reply(iq, answer)
        else:
            return False
        return True

    def on_message(self, message: Stanza) -> None:
        if message.type not in ("", "chat", "normal") or self._is_ours(message.sender):
            return
        typed = MessageText.read(message, self._clock())
        if typed.text or typed.encrypted:
            call = self._call(message, typed.text)
            call.replaces, call.age, call.encrypted = typed.replaces, typed.age, typed.encrypted
            self._desk.take(call)

    def on_presence(self, presence: Stanza) -> None:
        if not self._is_ours(presence.sender):
            subscriptions.hear(self.hall, presence)

    def on_response(self, stanza: Stanza) -> None:
        if stanza.type == "error" and stanza.sender == self.settings.rooms_jid:
            self.watch.guide.rooms_lost()
        elif self.hall.lookout.awaits(stanza):
            self.hall.lookout.hear(stanza)
        elif stanza.sender in self.settings.arbiter_jids:
            self.hall.questions.settle(stanza.id, None)
        elif stanza.kind == "iq" and (table := self.hall.tables.own(address.local(stanza.to))):
            self.hall.timekeeper.hear(table, stanza)
        elif stanza.kind == "message" and self.hall.loaded:
            bounced(self.hall, stanza.id, address.bare(stanza.sender))

    def on_member(self, jid: str, online: bool) -> None:
        subscriptions.device_seen(self.hall, jid)
        (attendance.arrive if online else attendance.depart)(self.hall, jid)

    def on_note(self, sibling: str, note: Note) -> None:
        match note:
            case _ if sibling in self.settings.arbiter_jids:
                self._peers.hear(sibling, note)
            case login_notes.Online():
                if note.first:
                    self.hall.people.clear()
                for jid in note.jids:
                    attendance.arrive(self.hall, jid)
            case notes.Hello() if sibling == self.settings.rooms_jid:
                self.watch.greet_rooms()
                self._directory.share()
            case room_notes.Knock():
                self._doors.knock(note.room, note.jid)
            case room_notes.Occupants():
                self._doors.resynchronise(note.room, note.jids)
            case room_notes.Left():
                self._doors.left(note.room, note.jid)
            case room_notes.Said():
                self._hear(note)
            case room_notes.Ordered():
                contact = self._doors.contact(note.room, note.order.sender)
                self._desk.take(call_for(self.hall, note.order, contact, None if note.room == LOBBY else note.room))

    def _hear(self, said: room_notes.Said) -> None:
        contact, table = self._doors.contact(said.room, said.jid), None if said.room == LOBBY else said.room
        self.hall.post.enter(said.room, said.jid)
        call = Call(self.hall, contact, said.text.strip(), said.id, table, said.room)
        call.replaces, call.age, call.encrypted = said.replaces, said.age, said.encrypted
        call.quote = said.quote
        self._desk.take(call)

    def _is_ours(self, sender: str) -> bool:
        return address.domain(sender) in self.settings.component_jids

    def _call(self, stanza: Stanza, words: str) -> Call:
        chat = stanza.kind == "message"
        contact = Contact(stanza.sender, address.bare(stanza.to) if chat else self.hall.post.desk, chat)
        return Call(self.hall, contact, words.strip(), stanza.id, _table_at(stanza.to))

    async def _answer_state(self, iq: Stanza) -> None:
        id, player, details = address.local(iq.to), address.bare(iq.sender), iq.xml[0].get("details") in ("true", "1")
        try:
            answer = iq.result(write_state(await state_of(self.hall, id, player, details, forward=True)))
        except Refusal as refusal:
            answer = iq.error(write_refusal(refusal))
        self._reply(iq, answer)

    def _reply(self, iq: Stanza, answer: Xml) -> None:
        self.hall.post.speak(answer)
        self.hall.journal.if_lost(lambda: self.send(iq.error(write_refusal(away()))))


def _table_at(jid: str) -> str | None:
    return None if (name := address.local(jid)) in ("", "play") else name


def _read_seq(text: str | None) -> int | None:
    if text is not None and not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise Refusal("malformed", "Give seq as the whole number in the state that the action answers.")
    return None if text is None else int(text)


async def serve(settings: Settings) -> None:
    with closing(Database(settings.database)) as database:
        await Arbiter(settings, database).run()
