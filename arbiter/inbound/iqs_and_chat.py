"""Sorts the IQs and chat messages that people and programs send, and makes a call of each that holds words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from arbiter.encryption.endpoint import Encryption
from arbiter.feature import Spawn
from arbiter.hall.call import Call, FormCall, IqCall
from arbiter.inbound.admission import CALLS
from arbiter.inbound.direct_moves import DirectMoves
from arbiter.inbound.discovery import Discovery
from arbiter.inbound.dispatcher import Dispatcher
from arbiter.inbound.state_queries import StateQueries
from arbiter.live.held_updates import Asker, HeldUpdates
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Boilerplate, IqAnswer, Message, UpdateInResult
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.player_routes import Router
from arbiter.players.named_guests import NamedGuests
from arbiter.store.journal import Journal, away
from arbiter.table.player_contact import Contact
from components.runtime import metrics
from components.runtime.allowances import Allowances
from components.runtime.xmpp.forms import Order
from components.runtime.xmpp.message_text import MessageText
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal, State, Text
from tablehall.wire import address
from tablehall.wire.protocol import NS, PING

_ACT, _STATE, _PING = f"{{{NS}}}act", f"{{{NS}}}state", f"{{{PING}}}ping"
_TRUE = ("true", "1")


@dataclass(eq=False)
class IqsAndChat:
    limits: Allowances
    journal: Journal
    addresses: Addresses
    outbox: Outbox
    router: Router
    guests: NamedGuests
    encryption: Encryption
    dispatcher: Dispatcher
    direct_moves: DirectMoves
    held_updates: HeldUpdates
    discovery: Discovery
    state_queries: StateQueries
    unix_time: Callable[[], float]
    spawn: Spawn

    def take_iq(self, iq: Stanza) -> bool:
        """Handles a request. Returns False to leave it to `Component`, which answers pings and disco#info."""
        # Queries are limited here, and an `act` in `Admission`. A ping is not: its refusal would look like an outage.
        if iq.type == "get" and iq.query != _PING:
            self.limits.charge(CALLS, iq.sender)
        if iq.type == "set" and iq.query == _ACT:
            self._take_act(iq)
        elif iq.type == "get" and iq.query == _STATE:
            self.spawn(self._answer_state(iq))
        elif self.encryption.take_iq(iq):
            pass
        elif isinstance(taken := self.discovery.take_menu(iq), Order):
            contact = Contact(iq.sender, address.bare(iq.to))
            self.dispatcher.take(
                FormCall(contact, taken.words, taken.id, _table_at(iq.to), order=taken, language=iq.language)
            )
        elif answer := taken or self.discovery.answer(iq):
            self._reply(iq, Boilerplate(iq.sender, answer))
        else:
            return False
        return True

    def _take_act(self, iq: Stanza) -> None:
        act, table = iq.xml[0], _table_at(iq.to)
        contact = _program(iq.sender, self.addresses.play, act.get("details") in _TRUE)
        words, seq = (act.text or "").strip(), _read_seq(act.get("seq"))
        wants_state = act.get("reply") == "state"
        try:
            if table and not wants_state and self.direct_moves.play_act(contact, table, words, seq):
                self._reply(iq, IqAnswer(iq.sender, iq, None))
            elif not (table and wants_state and self._play_for_state(iq, contact, table, words, seq)):
                language = iq.language if contact.details else ""
                asker = Asker(iq.sender, table) if wants_state else None
                call = IqCall(contact, words, iq.id, table, seq=seq, iq=iq, language=language, asker=asker)
                self.dispatcher.take(call)
        except Refusal as refusal:  # The dispatcher answers its own.
            metrics.REFUSALS.labels(refusal.condition).inc()
            self._reply(iq, IqAnswer(iq.sender, iq, refusal))

    def _play_for_state(self, iq: Stanza, contact: Contact, table: str, words: str, seq: int | None) -> bool:
        """As `DirectMoves.play_act`, and answers with the mover's own update."""
        self.held_updates.askers.add(asker := Asker(iq.sender, table, iq))
        try:
            if not self.direct_moves.play_act(contact, table, words, seq):
                return False
        finally:
            self.held_updates.askers.remove(asker)
        if asker.is_answered:
            self.journal.if_lost(lambda: self.outbox.send_now(IqAnswer(iq.sender, iq, away())))
        else:
            self._reply(iq, UpdateInResult(iq.sender, iq, asker.held) if asker.held else IqAnswer(iq.sender, iq, None))
        return True

    def take_message(self, message: Stanza) -> None:
        if self.addresses.is_ours(message.sender) or self.encryption.take_event(message):
            return
        if message.type in ("", "chat", "normal"):
            self.encryption.take_message(message, self._take_words)

    def _take_words(self, message: Stanza, was_encrypted: bool) -> None:
        typed = MessageText.read(message, self.unix_time())
        contact, table = _person(message.sender, message.to)
        if typed.text:
            self.encryption.note_manner(contact.player, was_encrypted)
        elif not typed.encrypted:
            return
        try:
            if typed.is_plain and self.direct_moves.play_typed(contact, table, typed.text, message):
                self.journal.if_lost(lambda: self._call(message, typed).reply(self.router, away()))
                return
        except Exception as error:
            self.dispatcher.refuse(self._call(message, typed), error)
        else:
            self.dispatcher.take(self._call(message, typed))

    def _call(self, message: Stanza, typed: MessageText) -> Call:
        contact, table = _person(message.sender, message.to)
        call = Call(contact, typed.text, message.id, table)
        call.replaces, call.age, call.encrypted = typed.replaces, typed.age, typed.encrypted
        call.replies_to, call.quoted = typed.replies_to, typed.quoted
        call.guest_called, call.language = self.guests.called, message.language
        return call

    async def _answer_state(self, iq: Stanza) -> None:
        details = iq.xml[0].get("details") in _TRUE
        answer: State | Refusal
        try:
            answer = await self.state_queries.state(address.local(iq.to), address.bare(iq.sender), details)
        except Refusal as refusal:
            answer = refusal
        self._reply(iq, IqAnswer(iq.sender, iq, answer))

    def _reply(self, iq: Stanza, answer: Message) -> None:
        self.outbox.send(answer)
        self.journal.if_lost(lambda: self.outbox.send_now(IqAnswer(iq.sender, iq, away())))


@lru_cache(4096)  # The same devices act move after move.
def _program(device: str, via: str, details: bool) -> Contact:
    return Contact(device, via, chat=False, details=details)


@lru_cache(4096)
def _person(device: str, to: str) -> tuple[Contact, str | None]:
    """The contact of someone who writes to this address, and the id of the table that has it."""
    return Contact(device, address.bare(to)), _table_at(to)


def _table_at(jid: str) -> str | None:
    return None if (name := address.local(jid)) in ("", "play") else name


def _read_seq(text: str | None) -> int | None:
    if text is not None and not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise Refusal("malformed", Text("Give seq as the whole number in the state that the action answers."))
    return None if text is None else int(text)
