"""The talk that this arbiter has lately passed on. It is kept in memory only, until a report takes a copy."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from arbiter.live.index import TableIndex
from arbiter.moderation.visits import Visits
from tablehall.wire import address

MOST_LINES_IN_A_ROOM = 100
MOST_LINES = 20_000
SHOWN_TO_NEWCOMERS = 20
"""How many earlier lines rooms shows to someone who joins."""


class TalkLine(NamedTuple):
    said_at: float
    room: str
    speaker: str
    nick: str | None
    """None if the speaker was outside the room."""
    words: str


class _Passed(NamedTuple):
    line: TalkLine
    told_outside: Collection[str]
    """The players who were sent it in their own chat."""
    held_from: Collection[str]
    """The players who do not get it while they are in a game."""


@dataclass(eq=False)
class RecentTalk:
    visits: Visits
    tables: TableIndex
    unix_time: Callable[[], float]
    _rooms: dict[str, deque[_Passed]] = field(default_factory=dict)
    """The room in which someone spoke last comes last."""
    _count: int = 0

    def __iter__(self) -> Iterator[TalkLine]:
        return (passed.line for room in self._rooms.values() for passed in room)

    def add(self, room: str, device: str, words: str, told_outside: Collection[str] = ()) -> None:
        speaker, table = address.bare(device), self.tables.own(room)
        line = TalkLine(self.unix_time(), room, speaker, self.visits.nick_of(room, device), words)
        lines = self._rooms[room] = self._rooms.pop(room, deque())
        lines.append(_Passed(line, told_outside, table.in_game if table and speaker not in table.in_game else ()))
        self._count += 1
        if len(lines) > MOST_LINES_IN_A_ROOM:
            self._drop_first(room)
        elif self._count > MOST_LINES:
            self._drop_first(next(iter(self._rooms)))

    def heard_by(self, account: str) -> list[TalkLine]:
        """The lines that were sent to an account or said by it, the oldest first. Blocks are not considered."""
        visits = [visit for visit in self.visits if visit.account == account]
        heard = []
        for room, talk in self._rooms.items():
            inside: set[int] = set()
            for visit in (visit for visit in visits if visit.room == room):
                before = sum(passed.line.said_at < visit.began_at for passed in talk)
                until = sum(passed.line.said_at <= visit.ended_at for passed in talk)
                inside.update(range(before - SHOWN_TO_NEWCOMERS, until))
            is_playing = bool(inside and (table := self.tables.own(room)) and account in table.in_game)
            for number, (line, told_outside, held_from) in enumerate(talk):
                is_shown = number in inside and not (is_playing and account in held_from)
                if is_shown or account == line.speaker or account in told_outside:
                    heard.append(line)
        return sorted(heard, key=lambda line: line.said_at)

    def forget_before(self, oldest: float) -> None:
        for room, talk in list(self._rooms.items()):
            while talk and talk[0].line.said_at < oldest:
                self._drop_first(room)

    def _drop_first(self, room: str) -> None:
        self._rooms[room].popleft()
        self._count -= 1
        if not self._rooms[room]:
            del self._rooms[room]
