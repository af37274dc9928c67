"""Tells players where to play on, and gives them time back, after their table moves or rooms or the lobby fails."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from arbiter.feature import Feature, NoteHandlers, Spawn
from arbiter.hall.presence import Presence
from arbiter.live.index import TableIndex
from arbiter.live.updates import Updates
from arbiter.lobby.seating import Seating
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import SiblingNote
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.outbound.rpc import Rpc
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import Lease
from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table import Table
from arbiter.table.player_contact import Contact
from components.runtime.db.schema import occupants
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.notes import Note
from tablehall import Notice, Refusal, Text

NOTICE_SECONDS = 5  # The longest that failover takes to notice the death of rooms or the lobby.

_LOBBY_AWAY = Text("The lobby is away just now. Play on in this chat.")
_ROOM_AWAY = Text("The room is away just now. Play on in this chat.")

_Seated = list[tuple[Table, Contact]]


class LobbyRoomLost(Note):
    """Lobby to shard: the lobby's room is away, so reroute those who play in it."""


@dataclass(eq=False)
class Rerouting(Feature):
    time: HallTime
    lease: Lease
    journal: Journal
    addresses: Addresses
    audiences: Audiences
    router: Router
    rpc: Rpc
    tables: TableIndex
    updates: Updates
    seating: Seating
    presence: Presence
    spawn: Spawn

    def notes(self) -> NoteHandlers:
        return {LobbyRoomLost: self._lobby_room_lost}

    def lobby_lost(self) -> None:
        """Moves those who play by chat with `play@` to a chat with their table."""
        self._divert(self._in_chat_with_lobby(), _LOBBY_AWAY)

    def lobby_back(self) -> None:
        """Shows those who play by chat with `play@` their tables there again."""
        self._show(self._in_chat_with_lobby())

    def lobby_restarted(self) -> None:
        """For a lobby that was back before its death was noticed: gives its players the time that they lost."""
        self._give_time_back(cut_off := self._in_chat_with_lobby())
        self._show(cut_off)

    def rooms_restarted(self) -> None:
        """Gives time back to those who play in rooms. They are still occupants, so none is told to go elsewhere."""
        self._give_time_back(self._in_rooms())
        for table in self._bypass_rooms():
            self.updates.publish(table)

    def rooms_lost(self) -> None:
        """Moves those who play in rooms to a chat."""
        if not (rooms := self.audiences.rooms):  # One failure brings many bounces.
            return
        inside = self._in_rooms()
        for table in self._bypass_rooms():
            if table.status == "finished":  # Its last update may be what was lost.
                self.updates.publish(table)
        self._divert(inside, _ROOM_AWAY)
        if room_notes.LOBBY in rooms:
            self.rpc.notify_others(LobbyRoomLost())

    def welcome(self, adopted: list[Table]) -> None:
        """Shows tables that are new to this arbiter: just opened by the lobby, or left by another shard."""
        for table in adopted:
            self.presence.note_returns(table)
            if table.seq > 1:  # Login may not have reported a new table's players yet, and a no-show ends it anyway.
                self.presence.note_departures(table)
            self.updates.publish(table)
            if table.seq == 1:
                self.seating.invite(table, [player.contact for player in table.players])
        if adopted:
            self.spawn(self._move_occupants([table.id for table in adopted]))

    def _lobby_room_lost(self, _lobby: str, _: LobbyRoomLost) -> None:
        in_lobby_room = [one for one in self._in_chat_with_lobby() if one[1].via == self.addresses.lobby_room]
        self._divert(in_lobby_room, _ROOM_AWAY)

    def _bypass_rooms(self) -> list[Table]:
        """Reaches everyone directly until rooms says who is where. Returns the tables that had an audience."""
        return list(filter(None, map(self.tables.own, self.audiences.clear())))

    def _seated(self) -> _Seated:
        return [(table, player.contact) for table in self.tables.unfinished for player in table.players]

    def _in_rooms(self) -> _Seated:
        return [
            (table, contact)
            for table, contact in self._seated()
            if self.router.is_in_room(contact, table.id) or is_among(contact, self.audiences.of(table.id))
        ]

    def _in_chat_with_lobby(self) -> _Seated:
        return [
            (table, contact)
            for table, contact in self._seated()
            if contact.chat and self.addresses.is_lobbys(contact.via) and contact.jid not in self.audiences.of(table.id)
        ]

    def _give_time_back(self, cut_off: _Seated) -> None:
        """Sets the clocks back to when these players may have been cut off, and lets them wait for their return."""
        if cut_off and self.lease.serving_since is not None:
            self.time.resume(after=RETURN_SECONDS, back=NOTICE_SECONDS)
            self.journal.renew()  # That stores the new reading before anyone is shown it.

    def _divert(self, cut_off: _Seated, text: Text) -> None:
        self._give_time_back(cut_off)
        for table, contact in cut_off:
            self.router.tell(contact, Notice.of("diverted", text), table.id)
        self._show(cut_off)

    def _show(self, seated: _Seated) -> None:
        for table, contact in seated:
            self.updates.show(table, contact)

    async def _move_occupants(self, rooms: list[str]) -> None:
        elsewhere = occupants.c.room.in_(rooms), occupants.c.service != self.addresses.rooms
        query = select(occupants.c.service, occupants.c.room, occupants.c.jid).where(*elsewhere)
        with suppress(Refusal):
            for service, room, device in await self.journal.read(lambda connection: connection.execute(query).all()):
                if table := self.tables.own(room):
                    self._move_occupant(table, service, device)

    def _move_occupant(self, table: Table, old_service: str, device: str) -> None:
        """Takes a device from a table's old room to its new one, whether or not the old one still runs."""
        contact, room = Contact(device, self.addresses.play), self.addresses.room(table.id)
        text = Text("Table {id} has moved. Its room is now xmpp:{room}?join", id=table.id, room=room)
        denial = room_notes.Deny(room=table.id, jid=device, text=text)
        self.router.outbox.send(SiblingNote(old_service, denial, reader=device))
        self.updates.show(table, Contact(device, self.addresses.play, chat=False))
        self.router.tell(contact, Notice.of("moved", text, table=table.id, room=room))
        self.router.invite(contact, room)
