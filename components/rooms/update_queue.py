"""Sends updates no faster than the XMPP server reads them, so that a crowded room cannot hold up the others.

An update is copied to every device in its room, which can come to megabytes a move. While the link is full, such
updates wait here, and a device's newer update replaces its older one. Rooms take turns, and players go first.
"""

from collections import OrderedDict
from collections.abc import Callable

from components.rooms.retries import Retries, Spawn
from components.rooms.room import Room
from components.runtime.xmpp.room_notes import Part
from tablehall.wire.xml import Xml, copies

MOST_BACKLOG_BYTES = 1 << 20
SMALL_BYTES = 16 << 10
"""An update whose copies come to no more is sent even on a full link, so an ordinary table never waits here."""
RETRY_SECONDS = 0.02

SendUpdate = Callable[[Room, Part, list[Xml], list[str]], None]
"""Takes one part of an update, its stanzas, and the devices that get them."""
_Waiting = OrderedDict[tuple[str, bool], list[Xml]]
"""A room's stanzas, by device and by whether they hold a state: a very large update's body comes apart from that."""


class UpdateQueue:
    def __init__(self, backlog: Callable[[], int], spawn: Spawn) -> None:
        """`backlog` gives the bytes that the XMPP server has yet to take."""
        self._backlog = backlog
        self._rooms: dict[Room, _Waiting] = {}
        self._retries = Retries(self._rooms, self._fill_link, RETRY_SECONDS, spawn)

    def send(self, room: Room, part: Part, stanzas: list[Xml], devices: list[str]) -> None:
        """Sends each device the stanzas of one part of an update, now or when the link has room."""
        size = sum(map(len, stanzas)) * len(devices)
        if room not in self._rooms and (size <= SMALL_BYTES or self._backlog() + size <= MOST_BACKLOG_BYTES):
            for stanza in stanzas:
                room.send(copies(stanza, devices))
            return
        waiting = self._rooms.setdefault(room, OrderedDict())
        for device in devices:
            waiting[key := (device, part.state is not None)] = stanzas
            if part.state and part.state.seat is not None:
                waiting.move_to_end(key, last=False)
        self._fill_link()
        self._retries.start_if_needed()

    def _fill_link(self) -> None:
        while self._rooms and self._backlog() < MOST_BACKLOG_BYTES:
            room = next(iter(self._rooms))
            waiting = self._rooms.pop(room)
            (device, _), stanzas = waiting.popitem(last=False)
            if waiting:
                self._rooms[room] = waiting  # It goes to the back of the line.
            if device in room.devices:
                for stanza in stanzas:
                    room.send(copies(stanza, [device]))
