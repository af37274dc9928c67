"""The notes between arbiters."""

from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.room_notes import Part
from tablehall import Notice, State
from tablehall.wire.protocol import Condition


class Forwarded(Note):
    """Arbiter to arbiter: a call that only you can do. The fields are as in `Call`, and the answer is `Answered`."""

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


class Asked(Note):
    """Arbiter to arbiter: a query for the state of a table of yours. The answer is `Answered`."""

    ticket: str
    player: str
    table: str
    details: bool


class Answered(Note):
    ticket: str
    notice: Notice | None = None
    state: State | None = None
    refusal: tuple[Condition, str] | None = None


class Relayed(Note):
    """Arbiter to arbiter: this person's conversation is with you, so give them a notice, an update or an invitation."""

    jid: str
    via: str
    notice: Notice | None = None
    update: Part | None = None
    invitation: str | None = None


class Opened(Note):
    """Lobby to shard: a new table is stored, and waits for an owner."""


class Seated(Note):
    """Shard to lobby: these players' game has started, so they seek no other."""

    players: list[str]


class Chose(Note):
    """Shard to lobby: this player's typed actions are for this table from now on."""

    player: str
    table: str


class Restyled(Note):
    """Lobby to shard: show this device a table in its player's new style. The fields are as in `Contact`."""

    jid: str
    via: str
    chat: bool
    table: str


class Diverted(Note):
    """Lobby to shard: the lobby's room is away, so lead on those who play in it."""


class Changed(Note):
    """Arbiter to arbiter: read these players' profiles again."""

    players: list[str]


class Renamed(Note):
    """Lobby to shard: this member is about to be erased, so forget their address. The answer is `Answered`."""

    ticket: str
    player: str
    pseudonym: str
