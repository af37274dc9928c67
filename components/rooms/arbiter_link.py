"""Notes to the arbiter. A bounce returns nothing of a note but its id, so the id says whom to tell."""

from collections.abc import Callable, Iterable
from itertools import accumulate

from components.runtime.config.settings import Settings
from components.runtime.xmpp import notes
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.room_notes import Knock, Occupants, Ordered, Said
from tablehall.wire.xml import Xml

SNAPSHOT_CHARACTERS = 40_000  # Even if all of them need escaping, a note is within the servers' limits on a stanza.


class ArbiterLink:
    def __init__(self, settings: Settings, send: Callable[[Xml], None]) -> None:
        self._settings, self._send = settings, send

    def send(self, note: Note) -> None:
        self._send(notes.message(self._settings.rooms_jid, self._settings.arbiter_jid, note, _note_id(note)))

    def send_occupants(self, room: str, devices: Iterable[str]) -> None:
        """Those of a crowd whom one stanza cannot hold knock again, which they do not notice."""
        jids = list(devices)
        fitting = sum(size <= SNAPSHOT_CHARACTERS for size in accumulate(map(len, jids)))
        self.send(Occupants(room=room, jids=jids[:fitting]))
        for jid in jids[fitting:]:
            self.send(Knock(room=room, jid=jid))


def _note_id(note: Note) -> str | None:
    if isinstance(note, Ordered):
        return f"{note.kind} {note.room} {note.order.model_copy(update={'words': ''}).model_dump_json()}"
    return f"{note.kind} {note.room} {note.jid}" if isinstance(note, Knock | Said) else None


def read_bounce(id: str) -> tuple[str, str, str]:
    """The kind, the room, and the device or order of the note that had this id. Empty if nobody waits on it."""
    kind, _, rest = id.partition(" ")
    room, _, device = rest.partition(" ")
    return kind, room, device
