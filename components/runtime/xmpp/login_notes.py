"""The notes between login and the arbiter."""

from components.runtime.xmpp.notes import Note


class Seen(Note):
    """Arbiter to login: this device typed a command or joined a room, which counts as logging in."""

    jid: str
    just_now: bool = True
    """False if the note is sent again, when the device may have gone since."""


class Playing(Note):
    """Arbiter to login: these devices' players are in a live game, and have been silent for a while. Ping them."""

    jids: list[str]


class Gone(Note):
    """Arbiter to login: this device of a subscriber has gone offline."""

    jid: str


class Erased(Note):
    """Arbiter to login: this member has had their data erased. Log their devices out, and keep no row of them."""

    account: str
    devices: list[str]


class Online(Note):
    """Login to arbiter: a page of the snapshot of who is online. The `first` page replaces what was known."""

    first: bool
    jids: list[str]


class SnapshotEnd(Note):
    """Login to arbiter: the last page of `Online` has been sent, so whoever was on none has logged out."""
