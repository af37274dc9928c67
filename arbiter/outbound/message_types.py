"""Each kind of message that the arbiter sends, as a value. Its words are still `Text`, in no language yet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import InstanceOf

from components.runtime.xmpp.forms import Order
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice, Refusal, State
from tablehall.wire.text import TranslatableNotice
from tablehall.wire.xml import Xml


@dataclass(slots=True)
class ChatNotice:
    """A notice in a one-to-one chat."""

    to: str
    sender: str
    notice: Notice
    id: str | None = None
    """The stanza's, where a bounce must be recognised."""
    has_body: bool = True
    in_clear: bool = False
    """Whether it stays plain for someone who plays encrypted: it is for a program, or says that encryption failed."""


@dataclass(slots=True)
class ChatUpdate:
    """A table's state in a one-to-one chat, for a person."""

    to: str
    sender: str
    state: State
    body: str | None
    """None if its words are kept for later."""
    picture: str | None
    """The address of a picture that is sent first."""


@dataclass(slots=True)
class BareUpdate:
    """A table's state with no body, for a program."""

    to: str
    state: State


@dataclass(slots=True)
class UpdateInResult:
    """A `BareUpdate` of one of this arbiter's tables, as the result of the IQ that has caused it."""

    to: str
    iq: Stanza
    state: State


@dataclass(slots=True)
class Showing:
    """One rendering of a table's state, and the devices in a room that get it."""

    devices: list[str]
    state: State | None
    """None if it is too large to go with the body, and has gone before it. With no body either, nothing is sent."""
    body: str | None = None
    picture: str | None = None
    is_public: bool = False
    """True for the rendering that the room also keeps in its history."""


@dataclass(slots=True)
class RoomUpdate:
    """A table's state for the devices in a room. It is one note to rooms, unless that would be too large."""

    to: str
    room: str
    showings: list[Showing]
    playing: list[str]
    is_whole: bool = True
    """Whether it has every showing. Only then may the public one go to all whom no other names."""


@dataclass(slots=True)
class Announcement:
    """A notice about what someone has done, for many devices in a room. Rooms leaves out those who block them."""

    to: str
    room: str
    devices: list[str]
    about: str
    notice: Notice
    id: str


@dataclass(slots=True)
class Invitation:
    """An invitation to the room with this address (XEP-0249)."""

    to: str
    sender: str
    room: str


@dataclass(slots=True)
class IqAnswer:
    """The result of an IQ, which is empty for None, or its error."""

    to: str
    iq: Stanza
    content: Notice | State | Refusal | None


@dataclass(slots=True)
class FormAnswer:
    """The end of a command that was chosen from a client's menu (XEP-0050)."""

    to: str
    order: Order
    text: str
    failed: bool


@dataclass(slots=True)
class Ping:
    to: str
    sender: str
    id: str


@dataclass(slots=True)
class BarePresence:
    """A presence that says nothing but its type, such as `unsubscribed`."""

    to: str
    sender: str
    type: str


@dataclass(slots=True)
class SiblingNote:
    """A note to another component of the hall."""

    to: str
    note: Note
    id: str | None = None
    reader: str | None = None
    """The person to whom the sibling passes the note's words on. They are put into that person's language."""
    seal: Callable[[Note], Note] | None = None
    """Encrypts the note, once its words are translated."""


class Relayed(Note):
    """Arbiter to arbiter: this person chats with your address, so give them a notice, an update or an invitation."""

    jid: str
    via: str
    notice: TranslatableNotice | None = None
    id: str | None = None
    """For the message that holds the notice."""
    state: State | None = None
    body: InstanceOf[str] | None = None
    """It stays a `Text` until the sender translates it. Only its words travel, since all its parts double the note."""
    picture: str | None = None
    invitation: str | None = None


@dataclass(slots=True)
class Boilerplate:
    """A stanza that the runtime has written for a standard, and that is the same for everyone, such as the avatar."""

    to: str
    stanza: Xml


class Secret(NamedTuple):
    """The body of a chat message to someone who plays encrypted, as they will read it. OMEMO can carry no more."""

    to: str
    id: str
    body: str


Message = (
    ChatNotice
    | ChatUpdate
    | BareUpdate
    | UpdateInResult
    | RoomUpdate
    | Announcement
    | Invitation
    | IqAnswer
    | FormAnswer
    | Ping
    | BarePresence
    | SiblingNote
    | Boilerplate
)
