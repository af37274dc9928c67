"""Sends notes to the arbiter, and reads their bounces.

When the arbiter is down, the XMPP server returns an error that keeps only the note's id. So the id of a note for which
someone is waiting says who that is, and they can be told that it failed.
"""

from collections.abc import Callable, Iterable

from components.runtime.config.settings import Settings
from components.runtime.xmpp import notes
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.room_notes import Knock, Occupants, Ordered, Said
from components.runtime.xmpp.sizes import NOTE_LIST_BYTES, batches
from tablehall.wire.xml import Xml


class ArbiterLink:
    """Sends notes to the one arbiter that this rooms component serves."""

    def __init__(self, settings: Settings, send: Callable[[Xml], None]) -> None:
        self._settings, self._send = settings, send

    def send(self, note: Note) -> None:
        self._send(notes.message(self._settings.rooms_jid, self._settings.arbiter_jid, note, _note_id(note)))

    def send_occupants(self, room: str, devices: Iterable[str]) -> None:
        """Tells the arbiter which devices are in a room.

        Those that do not fit in one stanza follow as a `Knock` each. They are in the room already, so they are not sent
        through the join again.
        """
        jids = list(devices)
        self.send(Occupants(room=room, jids=(fitting := next(batches(jids, NOTE_LIST_BYTES)))))
        for jid in jids[len(fitting) :]:
            self.send(Knock(room=room, jid=jid))


def _note_id(note: Note) -> str | None:
    """The stanza id that `read_bounce` reads. None for a note for which nobody is waiting."""
    if isinstance(note, Ordered):
        return f"{note.kind} {note.room} {note.order.model_copy(update={'words': ''}).model_dump_json()}"
    return f"{note.kind} {note.room} {note.jid}" if isinstance(note, Knock | Said) else None


def read_bounce(id: str) -> tuple[str, str, str]:
    """Splits a bounced note's id into its kind, its room, and the device or the order's JSON that it was about."""
    kind, _, rest = id.partition(" ")
    room, _, device = rest.partition(" ")
    return kind, room, device
