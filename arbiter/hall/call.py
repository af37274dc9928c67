"""A call: someone's words, whether they came by chat, in a room, as an IQ or from a form, and how to answer them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import NamedTuple

from arbiter.live.held_updates import Asker
from arbiter.outbound.message_types import FormAnswer, IqAnswer
from arbiter.outbound.player_routes import Router
from arbiter.table import AnyTable, ids
from arbiter.table.player_contact import Contact
from components.runtime.refusals import notice_of
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.forms import Order
from components.runtime.xmpp.stanza import Stanza, table_of_talk, table_of_update
from tablehall import Notice, Refusal, State, Text
from tablehall.wire import address

Reply = Notice | Refusal | None
"""The outcome of a call. None if it was done, and what it changed speaks for itself."""


class StoredNamesakes(NamedTuple):
    """What the database knows of a short name, for one caller."""

    opponents: Sequence[str] = ()
    """Those of that name whom the caller has played, the latest first."""
    is_member: bool = False
    """Whether a member on the caller's own domain has the name."""
    tournament: str | None = None
    """The id of the caller's finished tournament of that name."""


@dataclass(slots=True)
class Call:
    """One request from a player. This class answers in chat or in a room, and its subclasses in other ways."""

    contact: Contact
    words: str
    id: str
    """The stanza's id, by which a repeat is known."""
    table: str | None = None
    """The table whose address or room the words were sent to, or the only one that they name."""
    room: str | None = None
    typed: bool = True
    """False for an IQ or a form. Such words are never talk, and always get an answer."""
    seq: int | None = None
    """The table's `seq` as the sender last saw it, if they give it."""
    replaces: str | None = None
    """The id of the message that these words correct."""
    age: float = 0
    """Seconds since they were written, if they were held up on the way."""
    encrypted: bool = False
    """Whether the message could not be read. There are then no words."""
    quote: str | None = None
    """A message in a room that can only be talk, such as one that holds a quote. There are then no words."""
    confidential_only: bool = False
    """Whether the words come from a chat box, and so are talk unless they are meant as a confidential command."""
    replies_to: str = ""
    """The id of the message that the words answer (XEP-0461)."""
    quoted: str = ""
    """What the message quotes."""
    named: list[AnyTable] | None = None
    """Those of the sender's tables that the words name, quote or reply to. Empty if they are about some other."""
    is_confirmed: bool = False
    """Whether the hall has asked if these words were meant, and has been told so."""
    is_answer: bool = False
    """Whether the words were only a "yes" or a "no", and have been put as `accept` or `decline`."""
    looked_up: dict[str, StoredNamesakes] | None = None
    """The words that have been looked up as short names."""
    guest_called: Callable[[str], str | None] | None = None
    """For typed words: gives the guest who has chosen a name."""
    language: str = ""
    """The stanza's `xml:lang`. Rooms reports that apart."""
    hops: int = 0
    """How often it has been forwarded from one arbiter to another."""
    own_language: NullTranslations | None = None
    """The language besides English in which the words may be. None for a program's, and for forwarded ones."""
    asker: Asker | None = None
    """For an `act` with `reply='state'`."""
    player: str = field(init=False)

    def __post_init__(self) -> None:
        self.player = self.contact.player

    @property
    def queue(self) -> str:
        """The name of the queue that it waits in, whose first word is the player. A queue is answered in order."""
        return self.player

    @property
    def cannot_be_encrypted(self) -> bool:
        """Whether its answer goes where nothing is encrypted: into a room, an IQ or a form."""
        return self.room is not None or not self.typed

    @property
    def state_for_result(self) -> State | None:
        return self.asker.state if self.asker else None

    @property
    def is_reply(self) -> bool:
        """Whether the message replies to another, or quotes one."""
        return bool(self.replies_to or self.quoted)

    @property
    def answers_talk(self) -> bool:
        """Whether it replies to what someone has said at a table."""
        return table_of_talk(self.replies_to) is not None

    @property
    def quoted_words(self) -> set[str]:
        """The words, names and addresses in the quote, in lower case."""
        return {*re.findall(r"[\w@.-]*\w", self.quoted.lower())}

    @property
    def quoted_advice(self) -> list[str]:
        """What the quote gives in quotation marks, as the hall does with all that it says to type."""
        return re.findall(r'["„“«]\s*([^"„“”«»]+?)\s*["“”»]', self.quoted)

    @property
    def referred_ids(self) -> set[str]:
        """The id of the table, challenge or seek that the message replies to, or else those that it quotes."""
        if replied := table_of_update(self.replies_to) or table_of_talk(self.replies_to):
            return {replied}
        return {self.replies_to} if ids.is_id(self.replies_to) else {*filter(ids.is_id, self.quoted_words)}

    def name_tables(self, tables: list[AnyTable]) -> None:
        self.named = tables
        if len(tables) == 1:
            self.table = tables[0].id

    def names(self, table: AnyTable, word: str) -> bool:
        """Whether a word is the id of one of the caller's tables, or the name of someone else at it."""
        guest = self.guest_called and self.guest_called(word)
        return any(table.is_called(name, self.player) for name in (word, guest) if name)

    def is_action_at(self, table: AnyTable, words: str) -> bool:
        return self.action_at(table, words) is not None

    def action_at(self, table: AnyTable, words: str) -> str | None:
        """The words in English, if they are an action of a table's game. A room takes fewer, as they may be talk."""
        english = self.in_english_at(table, words)
        return english if (table.game.recognises(english) if self.room else table.game.understands(english)) else None

    def in_english_at(self, table: AnyTable, words: str) -> str:
        """An action of a table's game in English. Other words stay as they are."""
        if self.own_language is None:
            return words
        return table.game.in_english(words, self.own_language, typed=self.typed, in_room=self.room is not None)

    def reply(self, router: Router, reply: Reply) -> None:
        """Answers the call, once all that it did is stored."""
        if isinstance(reply, Refusal):
            reply = notice_of(reply)
        if reply:
            router.tell(self.contact, reply, self.room)


@dataclass(slots=True, kw_only=True)
class IqCall(Call):
    """The words in an `act`."""

    iq: Stanza
    typed: bool = False

    def reply(self, router: Router, reply: Reply) -> None:
        router.outbox.send(IqAnswer(self.iq.sender, self.iq, reply or self.state_for_result))


@dataclass(slots=True, kw_only=True)
class FormCall(Call):
    """A command that was chosen from a client's menu, at the arbiter's address or in a room."""

    order: Order
    typed: bool = False

    def reply(self, router: Router, reply: Reply) -> None:
        order, text, failed = self.order, reply.text if reply else Text("Done."), isinstance(reply, Refusal)
        if address.domain(order.to) == router.addresses.rooms:
            router.to_rooms(room_notes.Completed(order=order, text=text, failed=failed), order.sender)
        else:
            router.outbox.send(FormAnswer(order.sender, order, text, failed))
