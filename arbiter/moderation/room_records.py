"""Asks every arbiter what it remembers of its rooms: who has gone by a nick, and what someone has heard."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Any, NamedTuple

from arbiter.feature import Feature, NoteHandlers
from arbiter.moderation.recent_talk import RecentTalk, TalkLine
from arbiter.moderation.visits import EVERYWHERE, Visits
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Question, Rpc
from components.runtime.lookalikes import skeletons
from components.runtime.names.guests import unmarked
from components.runtime.xmpp.room_notes import account_hash
from components.runtime.xmpp.sizes import NOTE_LIST_BYTES, batches
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

ACCUSEDS_LINES, LATEST_LINES = 10, 20
MOST_COMPARED = 1000
"""A mistyped name is compared with no more nicks than this."""
_LIKENESS = 0.8


class Bearer(NamedTuple):
    """Someone who has used a nick that looks like a given name."""

    name: str
    """The name that was asked for."""
    account: str
    room: str
    spoke_at: float
    """When they last spoke under it. 0 if they have not."""


class BearersWanted(Question):
    """Lobby to shard: answer with `rows`, as `RoomRecords.bearers` gives them."""

    names: list[str]
    viewer: str | None


class NicksWanted(Question):
    """Lobby to shard: answer with `rows`, each of one nick, as `RoomRecords.nicks_near` gives them."""

    names: list[str]
    viewer: str | None


class EvidenceWanted(Question):
    """Lobby to shard: answer with `rows`, as `RoomRecords.evidence` gives them."""

    reporter: str
    accused: str
    room: str | None
    blocked: list[str]
    """The `account_hash` of each account that the reporter blocks."""


@dataclass(eq=False)
class RoomRecords(Feature):
    arbiters: Arbiters
    rpc: Rpc
    visits: Visits
    recent_talk: RecentTalk

    def notes(self) -> NoteHandlers:
        return {
            BearersWanted: lambda lobby, note: self._answer(lobby, note, self._bearers_here(note.names, note.viewer)),
            NicksWanted: lambda lobby, note: self._answer(lobby, note, ([one] for one in self._nicks_here(note))),
            EvidenceWanted: lambda lobby, note: self._answer(lobby, note, self._evidence_here(note)),
        }

    async def bearers(self, names: Sequence[str], viewer: str | None) -> list[Bearer]:
        """Those whose nick has looked like one of these names, in a room in which `viewer` was, or with None in any.

        Raises a `Refusal` if a shard does not answer, since the one who is meant may be there.
        """
        elsewhere = await self._ask_shards(lambda: BearersWanted(names=list(names), viewer=viewer))
        return [*self._bearers_here(names, viewer), *(Bearer(*row) for row in elsewhere)]

    async def nicks_near(self, names: Sequence[str], viewer: str | None) -> list[str]:
        """Of the nicks that `bearers` knows, those for which one of these names may be a slip."""
        question = partial(NicksWanted, names=list(names), viewer=viewer)
        return [*self._nicks_here(question()), *(nick for (nick,) in await self._ask_shards(question))]

    async def evidence(self, reporter: str, accused: str, room: str | None, blocked: Collection[str]) -> list[TalkLine]:
        """The latest lines that a reporter has heard, in this room and in those in which the accused has spoken.

        A shard that does not answer is left out, so that the report still goes through.
        """

        def question() -> EvidenceWanted:
            return EvidenceWanted(reporter=reporter, accused=accused, room=room, blocked=[*map(account_hash, blocked)])

        try:
            elsewhere = await self._ask_shards(question)
        except Refusal:
            elsewhere = []
        return _latest([*self._evidence_here(question())[::-1], *(TalkLine(*row) for row in elsewhere[::-1])], accused)

    def _bearers_here(self, names: Sequence[str], viewer: str | None) -> list[Bearer]:
        return bearers_among(self._used(viewer), names)

    def _nicks_here(self, wanted: NicksWanted) -> list[str]:
        nicks = [unmarked(nick) for nick, account, _ in self._used(wanted.viewer) if account != wanted.viewer]
        return [nick for name in wanted.names for nick in spelt_like(name, nicks)]

    def _used(self, viewer: str | None) -> dict[tuple[str, str, str], float]:
        """The nicks that a viewer can know of, as `bearers_among` takes them."""
        rooms = {EVERYWHERE, *(visit.room for visit in self.visits if visit.account == viewer)}
        visits = (visit for visit in self.visits if viewer is None or visit.room in rooms)
        used = {(visit.nick, visit.account, visit.room): 0.0 for visit in visits}
        for line in self.recent_talk.heard_by(viewer) if viewer else self.recent_talk:
            used[line.nick or address.local(line.speaker), line.speaker, line.room] = line.said_at
        return used

    def _evidence_here(self, wanted: EvidenceWanted) -> list[TalkLine]:
        """This arbiter's lines, the newest first. The accused's count even if blocked, since people block first."""
        heard = self.recent_talk.heard_by(wanted.reporter)
        blocked = set(wanted.blocked) - {account_hash(wanted.accused)}
        rooms = {wanted.room, *(line.room for line in heard if line.speaker == wanted.accused)}
        lines = (line for line in heard if line.room in rooms and account_hash(line.speaker) not in blocked)
        return _latest(lines, wanted.accused)[::-1]

    async def _ask_shards(self, question: Callable[[], Question]) -> list[Any]:
        answers = await asyncio.gather(*(self.rpc.ask(shard, question()) for shard in self.arbiters.living))
        return [row for answer in answers if answer.notice for row in answer.notice.data["rows"]]

    def _answer(self, lobby: str, question: Question, rows: Iterable[Sequence[object]]) -> None:
        fitting = next(batches(map(list, rows), NOTE_LIST_BYTES))
        self.rpc.answer(lobby, question.ticket, Notice.of("admin", Text("Done."), rows=fitting))


def bearers_among(used: Mapping[tuple[str, str, str], float], names: Iterable[str]) -> list[Bearer]:
    """Those whose nick looks like one of the names. `used` has `Bearer.spoke_at` by nick, account and room."""
    wanted = {skeleton: name for name in names for skeleton in skeletons(name)}
    return [
        Bearer(wanted[skeleton], account, room, spoke_at)
        for (nick, account, room), spoke_at in used.items()
        for skeleton in _skeletons(nick)
        if skeleton in wanted
    ]


def spelt_like(name: str, nicks: Sequence[str]) -> list[str]:
    """The few nicks for which a name may be a slip, the nearest first."""
    latest = {nick.casefold(): nick for nick in nicks[-MOST_COMPARED:]}
    return [latest[one] for one in get_close_matches(name.casefold(), latest, cutoff=_LIKENESS)]


@lru_cache(50_000)
def _skeletons(nick: str) -> tuple[str, ...]:
    """A nick's skeletons, with and without the mark of a guest."""
    return tuple(skeletons(nick) | skeletons(unmarked(nick)))


def _latest(lines: Iterable[TalkLine], accused: str) -> list[TalkLine]:
    """The last lines, and the accused's last ones, which a busy room would crowd out. The oldest comes first."""
    ordered = sorted(lines, key=lambda line: line.said_at)
    theirs = [number for number, line in enumerate(ordered) if line.speaker == accused]
    return [ordered[n] for n in sorted({*theirs[-ACCUSEDS_LINES:], *range(len(ordered))[-LATEST_LINES:]})]
