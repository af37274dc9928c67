"""Tells players where to play on, and gives them time back, after their table moves or rooms or the lobby fails."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from arbiter.feature import Feature, NoteHandlers, Spawn
from arbiter.hall.presence import Presence
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.live.recaps import Recaps, Seated
from arbiter.live.secrecy import Secrecy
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
from arbiter.table import OwnTable, Table
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from components.runtime.db.schema import occupants
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.notes import Note
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

NOTICE_SECONDS = 5  # The longest that failover takes to notice the death of rooms or the lobby.
DOUBT_SECONDS = NOTICE_SECONDS + 1  # Words that were sent their way so long before may have been lost.

_LOBBY_AWAY = Text("The lobby is away just now. Play on in this chat.")
_ROOM_AWAY = Text("The room is away just now. Play on in this chat.")
_TABLE_MOVED = Text("Your table has moved. Play on in this chat.")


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
    current: CurrentTables
    updates: Updates
    recaps: Recaps
    secrecy: Secrecy
    seating: Seating
    presence: Presence
    spawn: Spawn
    _before_lobby_lost: dict[str, int] | None = None
    """While the lobby is away, the `seq` that each table had when it went."""

    def notes(self) -> NoteHandlers:
        return {LobbyRoomLost: self._lobby_room_lost}

    def lobby_seen_alive(self) -> None:
        self.current.trust_notes(older_than=DOUBT_SECONDS)

    def lobby_lost(self) -> None:
        """Moves those who play by chat with `play@` to a chat with their table."""
        self._before_lobby_lost = {table.id: table.seq for table in (*self.tables, *self.tables.idle)}
        self._repeat_endings()
        self._give_time_back(self._served_by_lobby(self.tables.open))
        self._lead_on(self._in_chat_with_lobby(self.tables.open), _LOBBY_AWAY)

    def lobby_back(self) -> None:
        """Shows those who play by chat with `play@` their tables there again."""
        self.current.repeat_notes()
        missed, self._before_lobby_lost = self._missed_for_want_of_encryption(), None
        self.recaps.show_missed(missed)
        self.recaps.show([one for one in self._served_by_lobby(self.tables.unfinished) if one not in missed])

    def lobby_restarted(self) -> None:
        """For a lobby that was back before its death was noticed: gives its players the time that they lost."""
        self.current.repeat_notes()
        self._repeat_endings()
        self._give_time_back(cut_off := self._served_by_lobby(self.tables.open))
        self.recaps.show(cut_off, doubt=DOUBT_SECONDS)

    def rooms_restarted(self) -> None:
        """Gives time back to those who play in rooms. They are still occupants, so none is told to go elsewhere.

        No words were lost: any that had been sent while rooms was away would have bounced, and led to `rooms_lost`.
        """
        self._give_time_back(self._in_rooms(self.tables.open))
        self.recaps.show_all(self._bypass_rooms())

    def rooms_lost(self) -> None:
        """Moves those who play in rooms to a chat."""
        if not (rooms := self.audiences.rooms):  # One failure brings many bounces.
            return
        inside = self._in_rooms(self.tables.open)
        ended = self._in_rooms(table for table in self.tables if table.status == "finished")
        self._bypass_rooms()
        self.recaps.show(ended, doubt=DOUBT_SECONDS)  # Their last update may be what was lost.
        self._divert(inside, _ROOM_AWAY)
        if room_notes.LOBBY in rooms:
            self.rpc.notify_others(LobbyRoomLost())

    def welcome(self, adopted: list[Table]) -> None:
        """Shows tables that are new to this arbiter: just opened by the lobby, or left by another shard."""
        for table in adopted:
            self.presence.note_returns(table)
            if table.seq > 1:  # Login may not have reported a new table's players yet, and a no-show ends it anyway.
                self.presence.note_departures(table)
                for contact in filter(self._chats_with_old_owner, (player.contact for player in table.players)):
                    self.router.tell(contact, Notice.of("diverted", _TABLE_MOVED), table.id)
                self.recaps.show_all([table])
            else:
                self.recaps.show_new(table)
                self.seating.invite(table, [player.contact for player in table.players])
        if adopted:
            self.spawn(self._move_occupants([table.id for table in adopted]))

    def _missed_for_want_of_encryption(self) -> list[tuple[Table, Player]]:
        """Those who play encrypted, at tables that have changed while the lobby was away. They were told nothing."""
        if (before := self._before_lobby_lost) is None:
            return []
        changed = (table for table in self.tables if table.seq != before.get(table.id))
        return [(table, one) for table in changed for one in table.players if one.jid in self.router.encrypted]

    def _lobby_room_lost(self, _lobby: str, _: LobbyRoomLost) -> None:
        seated = self._in_chat_with_lobby(self.tables.open)
        in_lobby_room = [one for one in seated if one[1].contact.via == self.addresses.lobby_room]
        self._divert(in_lobby_room, _ROOM_AWAY)

    def _bypass_rooms(self) -> list[Table]:
        """Reaches everyone directly until rooms says who is where. Returns the tables that had an audience."""
        self.recaps.note_bypass(tables := list(filter(None, map(self.tables.own, self.audiences.clear()))))
        return tables

    def _in_rooms(self, tables: Iterable[OwnTable]) -> Seated:
        return [
            (table, player)
            for table in tables
            for player in table.players
            if self.router.is_in_lobby(player.contact) or is_among(player.contact, self.audiences.of(table.id))
        ]

    def _repeat_endings(self) -> None:
        """Shows the games that have lately ended: their last update may have gone to a lobby that was already dead."""
        ended = self._in_chat_with_lobby(table for table in self.tables if table.status == "finished")
        self.recaps.show(ended, doubt=DOUBT_SECONDS)

    def _in_chat_with_lobby(self, tables: Iterable[OwnTable]) -> Seated:
        return [(table, one) for table in tables for one in table.players if self._chats_with_lobby(table, one.contact)]

    def _served_by_lobby(self, tables: Iterable[OwnTable]) -> Seated:
        """Those in chat with the lobby, and those who need it to encrypt though they act elsewhere."""
        return [
            (table, player)
            for table in tables
            for player in table.players
            if self._chats_with_lobby(table, player.contact) or self.secrecy.needs_lobby(table, player)
        ]

    def _chats_with_lobby(self, table: OwnTable, contact: Contact) -> bool:
        return contact.chat and self.addresses.is_lobbys(contact.via) and contact.jid not in self.audiences.of(table.id)

    def _chats_with_old_owner(self, contact: Contact) -> bool:
        """Whether someone at an adopted table types to an address that may have died with its last owner."""
        if self.addresses.is_lobbys(contact.via):
            return contact.chat and self.addresses.lobby_arbiter not in self.router.arbiters.living
        return contact.chat and address.domain(contact.via) != self.addresses.arbiter

    def _give_time_back(self, cut_off: Seated) -> None:
        """Sets the clocks back to when these players may have been cut off, and lets them wait for their return."""
        if cut_off and self.lease.serving_since is not None:
            self.time.resume(after=RETURN_SECONDS, back=NOTICE_SECONDS)
            self.journal.renew()  # That stores the new reading before anyone is shown it.
            self.updates.resend(self.tables.unfinished)

    def _divert(self, cut_off: Seated, text: Text) -> None:
        self._give_time_back(cut_off)
        self._lead_on(cut_off, text)

    def _lead_on(self, cut_off: Seated, text: Text) -> None:
        for table, player in cut_off:
            self.router.tell(player.contact, Notice.of("diverted", text), table.id)
        self.recaps.show(cut_off, doubt=DOUBT_SECONDS)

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
        self.updates.show(table, Contact(device, self.addresses.play, chat=False, details=True))
        self.router.tell(contact, Notice.of("moved", text, table=table.id, room=room))
        self.router.invite(contact, room)
