"""Each tournament's chat room, in which the hall announces its rounds. The lobby's rooms component has them all."""

from dataclasses import dataclass

from arbiter.feature.room_kind import RoomFacts, RoomKind
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import RoomUpdate
from arbiter.outbound.outbox import Outbox
from arbiter.tournaments import ids
from arbiter.tournaments.registry import Registry
from tablehall import Text


@dataclass(eq=False)
class TournamentRooms(RoomKind):
    addresses: Addresses
    outbox: Outbox
    registry: Registry

    def has(self, room: str) -> bool:
        return ids.of_room(room) is not None

    def is_loaded(self, room: str) -> bool:
        return self.registry.get(ids.of_room(room) or "") is not None

    async def load(self, room: str) -> None:
        await self.registry.find(ids.of_room(room) or "")

    def facts(self, room: str) -> RoomFacts:
        tournament = self.registry.get(ids.of_room(room) or "")
        assert tournament
        subject = Text("Tournament {id}: {about}.", id=tournament.id, about=tournament.description)
        return RoomFacts(subject.with_advice(Text('Type "join", "withdraw" or "standings".')), playing=[])

    def stayed(self, room: str, devices: list[str]) -> None:
        """Tells rooms that talk is held back from nobody here, which it does not know after a restart."""
        self.outbox.send(RoomUpdate(self.addresses.rooms, room, [], []))
