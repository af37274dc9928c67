"""Who is, or lately was, in this arbiter's rooms, and under which nick. A guest's name counts as one."""

from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.room_audiences import Audiences
from arbiter.store.journal import Journal
from components.runtime.db.schema import occupants
from components.runtime.names.guests import GuestNamed, GuestNames, marked
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.notes import Hello
from tablehall.wire import address

MOST_PAST_VISITS = 10_000
EVERYWHERE = ""
"""Stands for the room where a nick is a guest's chosen name, which the whole hall sees."""


@dataclass(slots=True)
class Visit:
    """One device's time in one room under one nick."""

    room: str
    account: str
    nick: str
    began_at: float
    ended_at: float = float("inf")


@dataclass(eq=False)
class Visits(Feature):
    addresses: Addresses
    audiences: Audiences
    journal: Journal
    unix_time: Callable[[], float]
    _present: dict[tuple[str, str], Visit] = field(default_factory=dict)
    _past: deque[Visit] = field(default_factory=lambda: deque(maxlen=MOST_PAST_VISITS))

    def __iter__(self) -> Iterator[Visit]:
        yield from self._past
        yield from self._present.values()

    def notes(self) -> NoteHandlers:
        return {
            room_notes.Nicked: lambda _, note: self._begin(note.room, note.jid, note.nick),
            room_notes.Left: lambda _, note: self._end(note.room, note.jid),
            GuestNamed: self._hear_named,
            Hello: self._hear_hello,
        }

    def load(self, connection: Connection) -> Restore:
        query = select(*occupants.c["room", "jid", "nick"]).where(occupants.c.service == self.addresses.rooms)
        named = GuestNames.read(connection).by_guest.items()
        rows = [*connection.execute(query), *((EVERYWHERE, guest, marked(name)) for guest, name in named)]

        def restore() -> None:
            for room, device, nick in rows:
                if (room, device) not in self._present:
                    self._begin(room, device, nick)

        return restore

    def nick_of(self, room: str, device: str) -> str | None:
        return visit.nick if (visit := self._present.get((room, device))) else None

    def forget_before(self, oldest: float) -> None:
        """Forgets the visits that ended before this time, and ends those of devices that were put out."""
        for room, device in list(self._present):
            if room != EVERYWHERE and device not in self.audiences.of(room):
                self._end(room, device)
        while self._past and self._past[0].ended_at < oldest:
            self._past.popleft()

    def _hear_named(self, _: str, note: GuestNamed) -> None:
        if note.name:
            self._begin(EVERYWHERE, note.jid, marked(note.name))
        else:
            self._end(EVERYWHERE, note.jid)

    def _hear_hello(self, sibling: str, _: Hello) -> Coroutine[Any, Any, None] | None:
        return self._reload() if sibling == self.addresses.rooms else None

    async def _reload(self) -> None:
        (await self.journal.read(self.load))()

    def _begin(self, room: str, device: str, nick: str) -> None:
        if self.nick_of(room, device) != nick:
            self._end(room, device)
            self._present[room, device] = Visit(room, address.bare(device), nick, self.unix_time())

    def _end(self, room: str, device: str) -> None:
        if visit := self._present.pop((room, device), None):
            visit.ended_at = self.unix_time()
            self._past.append(visit)
