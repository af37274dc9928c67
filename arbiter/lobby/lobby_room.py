"""The lobby's chat room."""

from collections.abc import Sequence

from arbiter.feature import Feature
from arbiter.feature.room_kind import RoomFacts, RoomKind
from arbiter.live.status_text import how_to_start
from components.runtime.xmpp.room_notes import LOBBY
from tablehall import Text


class _Kind(RoomKind):
    def has(self, room: str) -> bool:
        return room == LOBBY

    def facts(self, room: str) -> RoomFacts:
        subject = Text('The lobby. Type "seeks" or "tables" to see who waits for a game.')
        return RoomFacts(subject.with_advice(how_to_start()), playing=[])


class LobbyRoom(Feature):
    def room_kinds(self) -> Sequence[RoomKind]:
        return [_Kind()]
