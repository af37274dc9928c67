"""The chat room of each table: its subject, and what a device is shown when it comes in or leaves."""

from dataclasses import dataclass

from arbiter.feature.room_kind import RoomFacts, RoomKind
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.live.recaps import Recaps
from arbiter.live.status_text import summary
from arbiter.live.updates import Updates
from arbiter.outbound.addresses import Addresses
from arbiter.table import TableSummary
from tablehall import Refusal, Text


class RoomElsewhere(Refusal):
    """The table is another arbiter's, and so is its room."""

    def __init__(self, table: str, room_jid: str) -> None:
        super().__init__("not-found", Text("The room of table {id} is xmpp:{room}?join", id=table, room=room_jid))
        self.room_jid = room_jid


@dataclass(eq=False)
class TableRooms(RoomKind):
    """A table's room is named by its id. Any name that no other kind of room has is taken for one."""

    addresses: Addresses
    tables: TableIndex
    updates: Updates
    recaps: Recaps
    loader: TableLoader

    def has(self, room: str) -> bool:
        return True

    def is_loaded(self, room: str) -> bool:
        return self.tables.own(room) is not None

    async def load(self, room: str) -> None:
        if isinstance(table := await self.loader.find(room), TableSummary):
            raise RoomElsewhere(room, self.addresses.room(room, table.owner))

    def table_of(self, room: str) -> str:
        return room

    def facts(self, room: str) -> RoomFacts:
        table = self.tables.own(room)
        assert table
        return RoomFacts(summary(table), table.in_game)

    def entered(self, room: str, devices: list[str]) -> None:
        if table := self.tables.own(room):
            self.updates.show_in_room(table, devices)

    def stayed(self, room: str, devices: list[str]) -> None:
        if table := self.tables.own(room):
            self.recaps.show_occupants(table, devices)

    def left(self, room: str, device: str) -> None:
        """Sends a player who has left the room the state directly, since the latest may have gone to the room."""
        table = self.tables.own(room)
        if table and table.status != "finished":
            self.recaps.show([(table, player) for player in table.players if player.contact.jid == device])
