"""Notes: what the components say to each other. Each is a message that holds one of these classes as JSON.

A note can be lost, because either side may be restarting. So each side sends `Hello` when it connects, and
answers the other's with a snapshot. Nothing here is public: all components are upgraded together.
"""

from typing import Annotated, Literal
from xml.etree.ElementTree import Element

from pydantic import BaseModel, Field, TypeAdapter

from components.runtime.xmpp.forms import Entry, Order
from tablehall import Notice, State
from tablehall._refusal import Condition
from tablehall.wire.xml import Xml, element

NS = "urn:tablehall:internal"
TAG = f"{{{NS}}}note"
LOBBY = "lobby"
LOBBY_TITLE = "Tablehall lobby"


class Hello(BaseModel):
    """Any to any: I have just connected, and may have missed something."""

    kind: Literal["hello"] = "hello"
    answering: bool = False
    """Between arbiters, who have no snapshot to give: and I am here too."""


class Seen(BaseModel):
    """Arbiter to login: this device typed a command or joined a room, which counts as logging in."""

    kind: Literal["seen"] = "seen"
    jid: str


class Gone(BaseModel):
    """Arbiter to login: this device of a subscriber has gone offline."""

    kind: Literal["gone"] = "gone"
    jid: str


class Erased(BaseModel):
    """Arbiter to login: this member has had their data erased. Log their devices out, and keep no row of them."""

    kind: Literal["erased"] = "erased"
    account: str
    devices: list[str]


class Online(BaseModel):
    """Login to arbiter: a page of the snapshot of who is online. The `first` page replaces what was known."""

    kind: Literal["online"] = "online"
    first: bool
    jids: list[str]


class Knock(BaseModel):
    """Rooms to arbiter: this device asks to join a room. The answer is `Admit` or `Deny`."""

    kind: Literal["knock"] = "knock"
    room: str
    jid: str


class Admit(BaseModel):
    """Arbiter to rooms: let the device in. From now on its updates go through the room, the current one first."""

    kind: Literal["admit"] = "admit"
    room: str
    jid: str
    subject: str
    playing: list[str]
    """As in `Update`."""


class Deny(BaseModel):
    """Arbiter to rooms: there is no such room, or not for this device. An occupant is put out."""

    kind: Literal["deny"] = "deny"
    room: str
    jid: str
    text: str
    for_now: bool = False
    """The room may exist, but the arbiter cannot tell just now."""


class Left(BaseModel):
    """Rooms to arbiter: this device is not in the room, or no longer."""

    kind: Literal["left"] = "left"
    room: str
    jid: str


class Occupants(BaseModel):
    """Rooms to arbiter: the snapshot of one room, sent for each room on connecting and in answer to `Hello`."""

    kind: Literal["occupants"] = "occupants"
    room: str
    jids: list[str]


class Said(BaseModel):
    """Rooms to arbiter: an occupant wrote this, and has had it reflected. Nobody else sees it before a `Talk`."""

    kind: Literal["said"] = "said"
    room: str
    jid: str
    id: str
    text: str
    """This and the next three are as in `Typed`. If these words come back as `Talk`, rooms restores their quotes."""
    replaces: str | None = None
    age: float = 0
    encrypted: bool = False
    quote: str | None = None
    """The body of a message that has no words of its own. It can only be talk."""


class Talk(BaseModel):
    """Arbiter to rooms: these words are no command, so pass them on. The speaker may be a player outside the room."""

    kind: Literal["talk"] = "talk"
    room: str
    jid: str
    id: str
    text: str


class Tell(BaseModel):
    """Arbiter to rooms: say this to one occupant alone."""

    kind: Literal["tell"] = "tell"
    room: str
    jid: str
    notice: Notice


class Part(BaseModel):
    """One rendering of an update."""

    to: list[str] | None
    """The full JIDs that get it. None: every occupant that no other part names, and only this part may be kept."""
    body: str | None
    picture: str | None = None
    """The address of one that is sent first. It is never kept."""
    state: State


class Update(BaseModel):
    """Arbiter to rooms: one numbered state of a table, in every rendering that its occupants need."""

    kind: Literal["update"] = "update"
    room: str
    parts: list[Part]
    playing: list[str]
    """The bare JIDs in a live game, from whom spectators' talk is held back until they are no longer listed."""


class Directory(BaseModel):
    """Arbiter to rooms: the rooms to list, by JID and with their names, and the commands to offer."""

    kind: Literal["directory"] = "directory"
    rooms: dict[str, str]
    menu: list[Entry]


class Ordered(BaseModel):
    """Rooms to arbiter: someone chose this from a room's menu. The answer is `Completed`."""

    kind: Literal["ordered"] = "ordered"
    room: str
    order: Order


class Completed(BaseModel):
    kind: Literal["completed"] = "completed"
    order: Order
    text: str
    failed: bool


class Forwarded(BaseModel):
    """Arbiter to arbiter: a call that only you can do. The fields are as in `Call`, and the answer is `Answered`."""

    kind: Literal["forwarded"] = "forwarded"
    ticket: str
    jid: str
    via: str
    chat: bool
    words: str
    id: str
    table: str | None
    by_iq: bool
    seq: int | None
    age: float
    hops: int


class Asked(BaseModel):
    """Arbiter to arbiter: a query for the state of a table of yours. The answer is `Answered`."""

    kind: Literal["asked"] = "asked"
    ticket: str
    player: str
    table: str
    details: bool


class Answered(BaseModel):
    kind: Literal["answered"] = "answered"
    ticket: str
    notice: Notice | None = None
    state: State | None = None
    refusal: tuple[Condition, str] | None = None


class Relayed(BaseModel):
    """Arbiter to arbiter: this person's conversation is with you, so give them a notice, an update or an invitation."""

    kind: Literal["relayed"] = "relayed"
    jid: str
    via: str
    notice: Notice | None = None
    update: Part | None = None
    invitation: str | None = None


class Opened(BaseModel):
    """Lobby to shard: a new table is stored, and waits for an owner."""

    kind: Literal["opened"] = "opened"


class Seated(BaseModel):
    """Shard to lobby: these players' game has started, so they seek no other."""

    kind: Literal["seated"] = "seated"
    players: list[str]


class Chose(BaseModel):
    """Shard to lobby: this player's typed actions are for this table from now on."""

    kind: Literal["chose"] = "chose"
    player: str
    table: str


class Restyled(BaseModel):
    """Lobby to shard: show this device a table in its player's new style. The fields are as in `Contact`."""

    kind: Literal["restyled"] = "restyled"
    jid: str
    via: str
    chat: bool
    table: str


class Diverted(BaseModel):
    """Lobby to shard: the lobby's room is away, so lead on those who play in it."""

    kind: Literal["diverted"] = "diverted"


class Changed(BaseModel):
    """Arbiter to arbiter: read these players' profiles again."""

    kind: Literal["changed"] = "changed"
    players: list[str]


class Renamed(BaseModel):
    """Lobby to shard: this member is about to be erased, so forget their address. The answer is `Answered`."""

    kind: Literal["renamed"] = "renamed"
    ticket: str
    player: str
    pseudonym: str


_Cluster = Forwarded | Asked | Answered | Relayed | Opened | Seated | Chose | Restyled | Diverted | Changed | Renamed
_Attendance = Hello | Seen | Gone | Erased | Online | Knock | Admit | Deny | Left | Occupants
Note = _Attendance | _Cluster | Said | Talk | Tell | Update | Directory | Ordered | Completed
_reader: TypeAdapter[Note] = TypeAdapter(Annotated[Note, Field(discriminator="kind")])


def write(note: Note) -> Xml:
    return element("note", note.model_dump_json(), xmlns=NS)


def message(sender: str, sibling: str, note: Note, id: str | None = None) -> Xml:
    return element("message", write(note), id=id, from_=sender, to=sibling)


def read(payload: Element) -> Note:
    """Raises `ValueError` for a malformed note."""
    return _reader.validate_json(payload.text or "")
