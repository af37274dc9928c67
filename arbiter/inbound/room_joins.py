"""The arbiter's side of the rooms: who may come in, and what each device is sent as its route changes."""

from collections.abc import Callable
from contextlib import suppress

from arbiter.hall import presence
from arbiter.hall.lifecycle import Hall
from arbiter.live.status_text import how_to_start, summary
from arbiter.live.updates import playing
from arbiter.lobby.sanctions import banned
from arbiter.store.journal import away
from arbiter.table import Table
from arbiter.table.contact import Contact
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.room_notes import LOBBY
from tablehall import Refusal
from tablehall.wire import address


class _WrongDoor(Refusal):
    """The table is another arbiter's, and so is its room."""

    def __init__(self, table: str, room_jid: str) -> None:
        super().__init__("not-found", f"The room of table {table} is xmpp:{room_jid}?join")
        self.room_jid = room_jid


class RoomEvents:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._post, self._tables = hall, hall.post, hall.tables
        self._unshown: list[tuple[str, list[str]]] = []  # Rooms, and the newcomers whose profiles are yet to be read.

    def knock(self, room: str, jid: str) -> None:
        def admit(table: Table | None) -> None:
            presence.see(self._hall, jid)
            self._post.enter(room, jid)
            subject, in_game = (summary(table), playing(table)) if table else (f"The lobby. {how_to_start()}", [])
            self._post.to_rooms(room_notes.Admit(room=room, jid=jid, subject=subject, playing=in_game))
            if table:
                self._show(table, [jid])

        if self._hall.sanctions.holds("ban", jid):
            self._deny(room, [jid], banned())
        else:
            self._with_table(room, admit, lambda refusal: self._deny(room, [jid], refusal))

    def resynchronise(self, room: str, jids: list[str]) -> None:
        """Takes rooms' word for who is in a room, after either side has restarted."""

        def keep(table: Table | None) -> None:
            for gone in self._post.audience(room) - set(jids):
                self.left(room, gone)
            for jid in jids:
                self._post.enter(room, jid)
            if table and jids:
                self._show(table, jids)

        def refused(refusal: Refusal) -> None:
            if refusal.condition == "not-found":
                self._deny(room, jids, refusal)

        self._with_table(room, keep, refused)

    def left(self, room: str, jid: str) -> None:
        """A player who has left the room gets the state directly, since the latest may have gone to the room."""
        self._post.leave(room, jid)
        table = self._tables.own(room)
        if table and table.status != "finished" and (seat := table.seat_of(address.bare(jid))) is not None:
            contact = table.player(seat).contact
            if contact.jid == jid:
                self._post.speak(self._tables.update(table).for_contact(contact))

    def contact(self, room: str, jid: str) -> Contact:
        """How to reach someone who has written in a room, should they leave it."""
        return Contact(jid, self._post.lobby if room == LOBBY else self._post.desk)

    def _show(self, table: Table, jids: list[str]) -> None:
        """Shows each device the table in its own style. Only this waits for a profile: the devices are in already."""
        profiles = self._hall.profiles
        if known := [jid for jid in jids if address.bare(jid) in profiles]:
            self._post.speak(self._tables.update(table).for_room(known))
        if unknown := [jid for jid in jids if address.bare(jid) not in profiles]:
            if not self._unshown:
                self._hall.spawn(self._show_strangers())
            self._unshown.append((table.id, unknown))

    async def _show_strangers(self) -> None:
        """One read serves all who came in during the read before it."""
        while batch := self._unshown[:]:
            try:
                with suppress(Refusal):  # The usual style is better than no table.
                    await self._hall.profiles.load(address.bare(jid) for _, jids in batch for jid in jids)
            finally:
                del self._unshown[: len(batch)]
            for room, jids in batch:
                present = [jid for jid in jids if jid in self._post.audience(room)]
                if present and self._hall.loaded and (table := self._tables.own(room)):
                    self._post.speak(self._tables.update(table).for_room(present))

    def _deny(self, room: str, jids: list[str], refusal: Refusal) -> None:
        for jid in jids:
            if isinstance(refusal, _WrongDoor):
                self._post.invite(Contact(jid, self._post.desk), refusal.room_jid)
            for_now = refusal.condition == "unavailable"
            self._post.to_rooms(room_notes.Deny(room=room, jid=jid, text=refusal.text, for_now=for_now))

    def _with_table(self, room: str, then: Callable[[Table | None], None], refused: Callable[[Refusal], None]) -> None:
        """At once unless the table must be loaded, so that notes about a live table take effect in order."""

        async def load() -> None:
            try:
                if not self._tables.owns(table := await self._hall.porter.load(room)):
                    raise _WrongDoor(room, self._post.room_jid(room, table.owner))
                then(table)
            except Refusal as refusal:
                refused(refusal)

        if not self._hall.loaded:
            refused(away())
        elif (table := self._tables.own(room)) or (room == LOBBY and self._hall.settings.is_lobby):
            then(table)
        else:
            self._hall.spawn(load())
