"""The rooms component: it dispatches what occupants and the arbiter send, and decides nothing about play."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

from components.rooms import muc
from components.rooms.allowances import MESSAGES, QUERIES
from components.rooms.arbiter_link import ArbiterLink, read_bounce
from components.rooms.conversation import Conversation
from components.rooms.directory import RoomDirectory
from components.rooms.fan_out import FanOut
from components.rooms.joins import Joins
from components.rooms.muc import Status
from components.rooms.name_watch import NameWatch
from components.rooms.occupancy import Occupancy
from components.rooms.occupant import ARBITER
from components.rooms.update_budget import UpdateBudget
from components.rooms.update_queue import UpdateQueue
from components.runtime import lookalikes, metrics
from components.runtime.allowances import Allowances
from components.runtime.component import Component
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.languages import LanguageHeard
from components.runtime.names.guests import GuestNamed
from components.runtime.refusals import notice_of
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.discovery import INFO_QUERY, ITEMS_QUERY, Description
from components.runtime.xmpp.errors import StanzaError
from components.runtime.xmpp.forms import Order
from components.runtime.xmpp.message_text import LONGEST_ID, MessageText, is_signal
from components.runtime.xmpp.notes import Hello, Note
from components.runtime.xmpp.room_notes import (
    Admit,
    Announce,
    Blocks,
    Completed,
    Deny,
    Ordered,
    Said,
    Talk,
    Tell,
    Undelivered,
    Unheard,
    Update,
)
from components.runtime.xmpp.stanza import Stanza, new_id, table_of_update
from tablehall import Notice, Refusal, Text
from tablehall.wire import address
from tablehall.wire.protocol import Condition, error_condition

LONGEST_TEXT = 1_000
LONGEST_QUOTE = 2_000  # A reply to a board quotes all of it.

# An older server may refuse what comes from a nick with an emoji. That says nothing about its own user.
_ABOUT_THE_STANZA = ("jid-malformed", "bad-request")
_NO_WHISPERS = StanzaError(
    "cancel", "not-allowed", Text("Only group chat is passed on here. Join a room and write there.")
)
_NO_SUCH_NICK = StanzaError("cancel", "item-not-found", Text("Nobody here has that nickname."))
_NOT_TO_ONE = StanzaError("modify", "bad-request", Text("Send group chat to the room, and not to one occupant."))
_NO_INVITATIONS = StanzaError("auth", "forbidden", Text("This room passes on no invitations. Send them its address."))
_NOT_FOR_STRANGERS = StanzaError("modify", "bad-request", Text("Only occupants may ask about occupants."))
_FIXED_SUBJECT = StanzaError("auth", "forbidden", Text("Only the arbiter sets the subject."))
_AWAY = Text("The arbiter is away, so that was not taken. Try again in a moment.")
_UNHEARD = Text("The room has not heard that.")
_TOO_LONG = Text("That was not taken. Keep to {most:,} characters.", most=LONGEST_TEXT)


class Rooms(Component):
    """The multi-user chat service of one arbiter. It holds back what it sends until occupants' rows are stored."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        send: Send | None = None,
        clock: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(settings.rooms_jid, settings, send)
        self._clock, self._database = clock, database
        self._all_arbiters = settings.arbiter_jids
        self._arbiter = ArbiterLink(settings, self.send)
        self._allowances = Allowances(settings, monotonic)
        queue = UpdateQueue(self._connection.backlog, self.spawn)
        updates = UpdateBudget(self._allowances, queue.send, self.spawn) if settings.limits.enabled else queue
        self._fan_out = FanOut(self._allowances, self.send)
        self._occupancy = Occupancy(
            settings, database, self._fan_out.send, clock, updates.send, self._arbiter.send, self.languages
        )
        self._connection.gate = self._occupancy.write_behind.when_stored
        self.names = NameWatch(settings, database, self._occupancy.nicks, self._occupancy)
        self._directory = RoomDirectory(settings, has_lobby=settings.is_lobby, languages=self.languages)
        self._joins = Joins(self._occupancy, self._arbiter, self._allowances, self._fan_out, self.languages)

    async def start(self) -> None:
        await self._occupancy.load()
        await self.names.refresh()
        await self.follow_languages(self._database)
        lookalikes.prepare()
        self.spawn(self.names.run())
        self.spawn(self._occupancy.write_behind.run())
        self.every(1, self.tick)

    async def stop(self) -> None:
        self._joins.close()
        await super().stop()
        await self._occupancy.write_behind.flush()

    def tick(self) -> None:
        """Called once a second, to time out waiting joins."""
        self._joins.tick()

    def levels(self) -> dict[metrics.Level, float]:
        occupancy = self._occupancy
        return {metrics.ROOMS: len(occupancy.conversations), metrics.WAITING_ROWS: occupancy.write_behind.waiting_rows}

    def describe(self, iq: Stanza) -> Description:
        return self._directory.describe(iq.to, address.bare(iq.sender), iq.language)

    def on_connection(self, up: bool) -> None:
        if up:
            for conversation in self._occupancy.conversations.values():
                conversation.forget_players()
            self._occupancy.dismiss_lost()
            self._arbiter.send(Hello())
            self._send_snapshot()
        self.names.set_connected(up)

    def on_note(self, sibling: str, note: Note) -> None:
        # A shard that adopts a table empties its old room with `Deny`, and the lobby tells every rooms of the others.
        is_from_any = isinstance(note, Deny | Blocks | GuestNamed)
        if sibling not in (self._all_arbiters if is_from_any else [self.settings.arbiter_jid]):
            return
        match note:
            case Update():
                self._update(note)
            case Talk() if conversation := self._occupancy.conversations.get(note.room):
                self._talk(conversation, note)
            case Tell() if conversation := self._occupancy.find(note.room, note.jid):
                conversation.tell(note.jid, note.notice)
            case Tell():
                self._joins.report_absent(note.room, note.jid)
            case Announce() if conversation := self._occupancy.conversations.get(note.room):
                conversation.announce(note.jids, note.about, note.notice, note.id)
            case Admit():
                self._joins.admit(note)
            case Deny():
                self._joins.deny(note)
            case Blocks():
                self._occupancy.blocks.replace(note.account, note.blocked)
            case Completed():
                self.send(note.order.completion(note.text, note.failed))
            case room_notes.Directory():
                self._directory.replace(note)
            case room_notes.RoomNames():
                self._directory.add_names(note)
            case GuestNamed():
                self.names.hear_named(note)
            case Hello():
                self.names.hear_hello()
                self._send_snapshot()

    def on_member(self, jid: str, online: bool) -> None:
        if not online:
            for name in self._occupancy.rooms_of(jid):
                self._joins.leave(name, jid, Status.LOST)

    def on_presence(self, presence: Stanza) -> None:
        if not presence.type:
            if presence.is_join:
                self._report_language(presence)
            self._joins.on_available(presence, self._clock())
        elif presence.type == "unavailable":
            self._joins.leave(address.local(presence.to), presence.sender)

    def on_message(self, message: Stanza) -> None:
        if message.xml.find(f"{{{muc.MUC_USER}}}x/{{{muc.MUC_USER}}}invite") is not None:
            self.send_error(message, _NO_INVITATIONS)
            return
        message_text = MessageText.read(message, self._clock())
        has_text = message_text.encrypted or (bool(message.body.strip()) and not is_signal(message))
        if message.type == "headline" or not (has_text or message.xml.find("{*}subject") is not None):
            return
        conversation = self._occupancy.find(address.local(message.to), message.sender)
        nick = address.resource(message.to)
        if nick and message.type == "groupchat":
            error = _NOT_TO_ONE
        elif not nick and message.type != "groupchat":
            error = _NO_WHISPERS
        elif not conversation:
            error = muc.NOT_AN_OCCUPANT
        elif nick:  # XEP-0045 §7.5
            error = _NO_WHISPERS if conversation.room.has(nick) else _NO_SUCH_NICK
        elif not has_text:
            error = _FIXED_SUBJECT
        else:
            self._hear(conversation, message, message_text)
            return
        self.send_error(message, error)

    def on_iq(self, iq: Stanza) -> bool:
        name = address.local(iq.to)
        if address.resource(iq.to) and not self._occupancy.find(name, iq.sender):
            # XEP-0045 §6.6. To a self-ping, `not-acceptable` makes a client join again (XEP-0410).
            self.send_error(iq, _NOT_FOR_STRANGERS if iq.query in (INFO_QUERY, ITEMS_QUERY) else muc.NOT_AN_OCCUPANT)
        elif isinstance(taken := self._directory.take(iq), Order):
            self._allowances.charge(MESSAGES, iq.sender)
            self._report_language(iq)
            self._arbiter.send(Ordered(room=name, order=taken))
        elif taken:
            self._allowances.charge(QUERIES, iq.sender)
            self.send(taken)
        else:
            return False
        return True

    def on_response(self, stanza: Stanza) -> None:
        """Handles a bounce. A device that bounces leaves the room, and whoever waits for a bounced note is told."""
        if stanza.kind == "iq":
            return
        if stanza.sender != self.settings.arbiter_jid:
            self._lose(stanza)
            return
        match read_bounce(stanza.id):
            case "knock", name, device:
                self._joins.give_up(name, device)
            case "said", name, device if conversation := self._occupancy.find(name, device):
                conversation.tell(device, _refused("unavailable", _AWAY))
            case "ordered", _, written:
                order = Order.model_validate_json(written)
                self.send(order.completion(self.languages.words_for(address.bare(order.sender), _AWAY), failed=True))

    def _lose(self, bounce: Stanza) -> None:
        """Takes a device whose server has sent something back out of its room, and reports what it has missed."""
        if error_condition(bounce.xml) not in _ABOUT_THE_STANZA:
            self._joins.leave(address.local(bounce.to), bounce.sender, Status.LOST)
        if address.resource(bounce.to) == ARBITER and (table := table_of_update(bounce.id)):
            self._arbiter.send(Undelivered(table=table, jid=bounce.sender))

    def _hear(self, conversation: Conversation, message: Stanza, message_text: MessageText) -> None:
        """Checks an occupant's message against the limits, reflects it, and sends it to the arbiter to interpret."""
        device, body, id = message.sender, message.body, message.id or new_id()
        try:
            self._allowances.charge(MESSAGES, device, is_urgent=partial(conversation.is_playing, device))
        except Refusal as refusal:
            if self._allowances.may_warn(device):
                conversation.tell(device, _refused(refusal.condition, refusal.text))
            return
        if len(body) - len(message_text.text) > LONGEST_QUOTE or len(message_text.text) > LONGEST_TEXT:
            conversation.tell(device, _refused("limited", _TOO_LONG))
            return
        if not message_text.encrypted:
            conversation.reflect(device, id, body, message_text)
        self._report_language(message)
        quote = None if message_text.text or message_text.encrypted else body
        self._arbiter.send(
            Said(room=conversation.room.name, jid=device, id=id[:LONGEST_ID], quote=quote, **message_text._asdict())
        )

    def _report_language(self, stanza: Stanza) -> None:
        """Tells the arbiter, ahead of what a stanza asks for, if its `xml:lang` is new for the account."""
        account = address.bare(stanza.sender)
        if (code := self.languages.asked_by(stanza.language)) and self.languages.is_news(account, code):
            self._arbiter.send(LanguageHeard(jid=account, code=code))

    def _talk(self, conversation: Conversation, note: Talk) -> None:
        """Passes talk on if the speaker's budget allows, and otherwise tells them that it was not."""
        device = note.jid
        charge = partial(self._fan_out.charge_talk, device, is_playing=conversation.is_playing(device))
        try:
            speaker = self._occupancy.nicks.speaker(conversation.room, device)
            text = Text.stored(note.text) if self.settings.is_house(speaker.account) else note.text
            conversation.talk(speaker, device, note.id, text, charge)
        except Refusal as refusal:
            notice = _refused(refusal.condition, Text.joined(" ", (_UNHEARD, refusal.text)))
            if device in conversation.room.devices:
                conversation.tell(device, notice)
            else:
                self._arbiter.send(Unheard(jid=device, notice=notice))

    def _update(self, note: Update) -> None:
        """Delivers an update, and tells the arbiter about any recipient that is not in the room."""
        for part in note.parts:
            for device in part.to or ():
                if not self._occupancy.find(note.room, device):
                    self._joins.report_absent(note.room, device, part.table_told)
        if conversation := self._occupancy.conversations.get(note.room):
            conversation.update(note.parts)
            conversation.set_players(note.playing)
        elif any(part.to is None for part in note.parts):
            self._joins.report_empty(note.room)

    def _send_snapshot(self) -> None:
        """Tells the arbiter who is in each room, and which joins are waiting."""
        for name, conversation in self._occupancy.conversations.items():
            self._arbiter.send_occupants(name, conversation.room.devices)
        self._joins.resend_knocks()


def _refused(condition: Condition, text: str) -> Notice:
    """Counts a refusal and makes it a notice."""
    metrics.REFUSALS.labels(condition).inc()
    return notice_of(Refusal(condition, text))


async def serve(settings: Settings) -> None:
    """Runs rooms until cancelled."""
    with closing(Database(settings.database)) as database:
        await Rooms(settings, database).run()
