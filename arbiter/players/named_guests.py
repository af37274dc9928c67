"""The names that guests have chosen. The lobby's arbiter stores them, and every arbiter and rooms has a copy."""

import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, delete

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.feature.personal_data import PersonalData
from arbiter.outbound.guest_naming import GuestNaming
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from arbiter.players.personal_data import MemberRows
from arbiter.store.journal import Journal, Row
from components.runtime.config.settings import Settings, rooms_beside
from components.runtime.db.database import upsert
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import guest_names
from components.runtime.lookalikes import skeletons
from components.runtime.names.guests import MOST_NAMES, GuestNamed, GuestNames
from components.runtime.xmpp.notes import Hello
from components.runtime.xmpp.stanza import new_id
from tablehall.seconds import DAY

BARRED_SECONDS = DAY
"""For so long, no guest can choose a name that an administrator has cleared."""

_remove = Prepared(delete(guest_names).where(guest_names.c.jid == bindparam("guest")))


@dataclass(eq=False)
class NamedGuests(Feature):
    settings: Settings
    journal: Journal
    arbiters: Arbiters
    rpc: Rpc
    naming: GuestNaming
    unix_time: Callable[[], float]
    _barred_until: dict[str, float] = field(default_factory=dict)
    """When the bar on each cleared name ends, by the name's skeleton."""
    version: str = ""
    """Changes whenever a name may have, so that a browser knows when to ask for names again."""

    def notes(self) -> NoteHandlers:
        return {GuestNamed: self._hear_named, Hello: self._hear_hello}

    def load(self, connection: Connection) -> Restore:
        stored = GuestNames.read(connection)

        def restore() -> None:
            self.naming.names, self.version = stored, new_id()

        return restore

    def personal_data(self) -> Sequence[PersonalData]:
        return [_NameData(self)]

    def of(self, guest: str) -> str | None:
        """A guest's name, without the mark."""
        return self.naming.names.by_guest.get(guest)

    def holders(self, name: str) -> list[str]:
        """The guests whose names look like this one, which may bear the mark."""
        return self.naming.names.holders(name)

    def called(self, word: str) -> str | None:
        """The guest whom a word names, as "Mia" and "@mia," do."""
        return next(iter(self.holders(word)), None)

    def give(self, guest: str, name: str) -> None:
        """Names a guest. Any other loses a name that looks like it, and past `MOST_NAMES` the oldest name goes."""
        for other in self.holders(name):
            if other != guest:
                self.take_away(other)
        self.journal.write(_save, {"jid": guest, "name": name, "chosen_at": time.time()})
        self._publish(guest, name)
        if len(names := self.naming.names.by_guest) > MOST_NAMES:
            self.take_away(next(iter(names)))

    def take_away(self, guest: str) -> None:
        if self.of(guest):
            self.journal.write(_remove, {"guest": guest})
            self._publish(guest, None)

    def clear(self, guest: str) -> None:
        """Takes a name away, and bars it for all guests, since anyone can come back as a new one."""
        now = self.unix_time()
        self._barred_until = {key: end for key, end in self._barred_until.items() if now < end}
        self._barred_until |= dict.fromkeys(skeletons(self.of(guest) or ""), now + BARRED_SECONDS)
        self.take_away(guest)

    def is_barred(self, name: str) -> bool:
        return any(self.unix_time() < self._barred_until.get(key, 0) for key in skeletons(name))

    def _publish(self, guest: str, name: str | None) -> None:
        note = GuestNamed(jid=guest, name=name)
        for arbiter in (self.settings.arbiter_jid, *self.arbiters.others):
            self.rpc.notify(arbiter, note)
            self.rpc.notify(rooms_beside(arbiter), note)

    def _hear_named(self, _: str, note: GuestNamed) -> None:
        self.naming.names.put(note.jid, note.name)
        self.version = new_id()

    def _hear_hello(self, sibling: str, _: Hello) -> Coroutine[Any, Any, None] | None:
        """Reloads when the lobby has connected again, since a note of a new name may have been lost."""
        return self._reload() if sibling == self.settings.lobby_jid else None

    async def _reload(self) -> None:
        while True:
            version, restore = self.version, await self.journal.read(self.load)
            if version == self.version:  # Else a note has come that may be newer than what was read.
                return restore()


class _NameData(MemberRows):
    def __init__(self, guests: NamedGuests) -> None:
        super().__init__(guest_names.c.jid, guest_names.c.name)
        self._guests = guests

    def before_erasure(self, jid: str) -> None:
        self._guests.take_away(jid)


def _save(connection: Connection, rows: list[Row]) -> None:
    for row in rows:  # PostgreSQL refuses one statement that changes a row twice.
        connection.execute(upsert(connection, guest_names, "name", "chosen_at"), row)
