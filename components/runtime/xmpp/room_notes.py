"""The notes between rooms and the arbiter."""

from hashlib import blake2b

from pydantic import BaseModel, Field

from components.runtime.xmpp.forms import Entry, Order
from components.runtime.xmpp.notes import Note
from tablehall import State, Text
from tablehall.locales import ENGLISH
from tablehall.wire.text import Translatable, TranslatableNotice

LOBBY = "lobby"
_CLUB = "club-"  # No id has a hyphen.
_TOURNAMENT = "tournament-"


def club_room(club: str) -> str:
    return _CLUB + club


def club_of(room: str) -> str | None:
    """The name of the club whose room this would be. None for a room of another kind."""
    return room.removeprefix(_CLUB) if room.startswith(_CLUB) else None


def tournament_room(id: str) -> str:
    return _TOURNAMENT + id


def tournament_of(room: str) -> str | None:
    """The id of the tournament whose room this would be. None for a room of another kind."""
    return room.removeprefix(_TOURNAMENT) if room.startswith(_TOURNAMENT) else None


def lobby_title(hall: str) -> str:
    """The lobby's name, from the hall's."""
    return Text("{hall} lobby", hall=hall)


def account_hash(account: str) -> str:
    """Stands for an account in a list of blocks, so that the longest list fits in one note."""
    return blake2b(account.encode(), digest_size=8).hexdigest()


class Knock(Note):
    """Rooms to arbiter: this device asks to join a room. The answer is `Admit` or `Deny`."""

    room: str
    jid: str


class Admit(Note):
    """Arbiter to rooms: let the device in. From now on its updates go through the room, the current one first."""

    room: str
    jid: str
    subject: Translatable
    playing: list[str]
    """The same as `Update.playing`."""
    blocked: list[str] = Field(default_factory=list)
    """The same as `Blocks.blocked`, for the device's account."""
    language: str = ENGLISH
    """The code of the language that it reads."""


class Blocks(Note):
    """Any arbiter to rooms: this account is to hear no talk from these others."""

    account: str
    blocked: list[str]
    """The `account_hash` of each. The list replaces the one before."""


class Deny(Note):
    """Arbiter to rooms: there is no such room, or this device may not be in it. If it is in, it is kicked."""

    room: str
    jid: str
    text: Translatable
    for_now: bool = False
    """The room may exist, but the arbiter cannot tell just now."""
    members_only: bool = False
    """The room exists, and is only for members."""


class Left(Note):
    """Rooms to arbiter: this device is not in the room, or no longer."""

    room: str
    jid: str


class Nicked(Note):
    """Rooms to arbiter: this device has entered the room under this nick, or has changed to it."""

    room: str
    jid: str
    nick: str


class Undelivered(Note):
    """Rooms to arbiter, or lobby to shard: the words of this table's update did not reach this address."""

    table: str
    jid: str


class Occupants(Note):
    """Rooms to arbiter: the snapshot of one room, sent for each room on connecting and in answer to `Hello`."""

    room: str
    jids: list[str]


class Said(Note):
    """Rooms to arbiter: an occupant wrote this. Rooms has echoed it to them, and shows others only after a `Talk`."""

    room: str
    jid: str
    id: str
    text: str
    """This field and the next six come from `MessageText`. Rooms puts any quotes back when it gets the `Talk`."""
    replaces: str | None = None
    age: float = 0
    encrypted: bool = False
    replies_to: str = ""
    quoted: str = ""
    confidential_only: bool = False
    quote: str | None = None
    """The body of a message that has no words of its own. It can only be talk."""


class Unheard(Note):
    """Rooms to arbiter: the talk of a device that is outside the room was refused, so give it this notice."""

    jid: str
    notice: TranslatableNotice


class Talk(Note):
    """Arbiter to rooms: these words are no command, so pass them on. The speaker may be a player outside the room."""

    room: str
    jid: str
    id: str
    text: str


class Tell(Note):
    """Arbiter to rooms: say this to one occupant alone."""

    room: str
    jid: str
    notice: TranslatableNotice


class Announce(Note):
    """Arbiter to rooms: say this to those of these occupants who do not block the account that it is about."""

    room: str
    jids: list[str]
    about: str
    notice: TranslatableNotice
    id: str | None = None
    """The id for the message, by which a reply to it is known."""


class Part(BaseModel):
    """An update as it is rendered for one audience, such as a seat or the spectators."""

    to: list[str] | None
    """The full JIDs that get it. None marks the public part of a whole update, which goes to all other occupants.

    In a seat's part, the device from which it is played comes first.
    """
    for_history: bool = False
    """Whether its body is the public one, which the room keeps."""
    body: str | None
    language: str = ENGLISH
    picture: str | None = None
    """The URL of a picture to send before the update. It never goes into the history."""
    state: State | None
    """None if the state was too large to go with the body, and came in the note before.

    With no body either, its devices are sent nothing: they get the state in the result of their own request.
    """

    @property
    def table_told(self) -> str | None:
        """The table's id, if this part has words for a player. The arbiter must hear if those are lost."""
        return self.state.table if self.body and self.state and self.state.seat is not None else None


class Update(Note):
    """Arbiter to rooms: one numbered state of a table, in every rendering that its occupants need.

    One that is too large for a stanza comes as several, in which every part names its devices.
    """

    room: str
    parts: list[Part]
    playing: list[str]
    """The bare JIDs in a live game, from whom spectators' talk is held back until they are no longer listed."""


class Directory(Note):
    """Arbiter to rooms: the rooms to list, by JID and with their names, and the commands to offer."""

    rooms: dict[str, str]
    menu: list[Entry]


class RoomNames(Note):
    """Arbiter to rooms, after a `Directory`: the names of its rooms in the language with this code."""

    language: str
    rooms: dict[str, str]


class Ordered(Note):
    """Rooms to arbiter: someone chose a command from a room's menu. The answer is `Completed`."""

    room: str
    order: Order


class Completed(Note):
    """Arbiter to rooms: the answer to a command that was chosen from a room's menu."""

    order: Order
    text: Translatable
    failed: bool
