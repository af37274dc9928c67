"""The lobby's chat room."""

from collections.abc import Sequence
from dataclasses import dataclass

from arbiter.feature import Feature
from arbiter.feature.room_kind import RoomFacts, RoomKind
from arbiter.live.status_text import how_to_start
from arbiter.lobby.greeting import Greeting
from components.runtime.xmpp.room_notes import LOBBY
from tablehall import Text


@dataclass(eq=False)
class _Kind(RoomKind):
    greeting: Greeting

    def has(self, room: str) -> bool:
        return room == LOBBY

    def facts(self, room: str) -> RoomFacts:
        subject = Text('The lobby. Type "seeks" or "tables" to see who waits for a game.')
        advice = Text.joined(" ", (how_to_start(), self.greeting.see_rules()))
        return RoomFacts(Text.joined(" ", (*self.greeting.introduction(), subject)).with_advice(advice), playing=[])


@dataclass(eq=False)
class LobbyRoom(Feature):
    greeting: Greeting

    def room_kinds(self) -> Sequence[RoomKind]:
        return [_Kind(self.greeting)]
