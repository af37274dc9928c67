"""Calls that go to another arbiter. The one that was asked waits for the answer, and gives it as its own."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Self

from arbiter.hall.call import Call, Reply
from arbiter.live.held_updates import Asker
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.player_routes import Router
from arbiter.outbound.rpc import Question, Rpc
from arbiter.table.player_contact import Contact
from components.runtime.languages import Languages
from components.runtime.xmpp.sizes import batches, text_size
from tablehall import Notice, Refusal, Text

MOST_HOPS = 3  # Shard, lobby, shard. More means that the table is moving.
SHARDS_ANSWERS_BYTES = 96 << 10  # Of all the shards' answers in one notice, whose text a chat message holds twice.


class Forwarded(Question):
    """Arbiter to arbiter: a call that only you can do. The fields are as in `Call`."""

    contact: Contact
    words: str
    id: str
    table: str | None
    typed: bool
    seq: int | None
    age: float
    hops: int
    cannot_be_encrypted: bool
    wants_state: bool = False
    presumes_seat: bool = False
    """Whether the sender has not looked up that the player is in a game at this table of yours."""


@dataclass(slots=True, kw_only=True)
class ForwardedCall(Call):
    """A call that has come from another arbiter, and is answered to it."""

    rpc: Rpc
    origin: str
    ticket: str
    came_in_clear: bool = False

    @classmethod
    def read(cls, rpc: Rpc, origin: str, note: Forwarded) -> Self:
        call = cls(note.contact, note.words, note.id, note.table, rpc=rpc, origin=origin, ticket=note.ticket)
        call.typed, call.seq, call.age, call.hops = note.typed, note.seq, note.age, note.hops
        call.came_in_clear = note.cannot_be_encrypted
        call.asker = Asker(note.contact.jid, note.table) if note.wants_state else None
        return call

    @property
    def cannot_be_encrypted(self) -> bool:
        return self.came_in_clear

    @property
    def queue(self) -> str:
        """A forwarded call has a queue of its own. The player's queue here may be waiting for it, and deadlock."""
        return f"{self.player} {self.origin} {self.ticket}"

    def reply(self, router: Router, reply: Reply) -> None:
        self.rpc.answer(self.origin, self.ticket, reply or self.state_for_result, self.player)


@dataclass(eq=False)
class Forwarding:
    arbiters: Arbiters
    rpc: Rpc
    languages: Languages

    async def forward(
        self, call: Call, arbiter: str, table: str | None, words: str | None = None, *, presumes_seat: bool = False
    ) -> Notice | None:
        """Has another arbiter do a call, or these words in its place, as if it had been sent to `table`."""
        if call.hops >= MOST_HOPS:
            raise self.rpc.unanswered(arbiter)
        question = Forwarded(
            contact=call.contact,
            words=words or call.words,
            id=call.id,
            table=table or call.table,
            typed=call.typed,
            seq=call.seq if words is None else None,
            age=call.age,
            hops=call.hops + 1,
            cannot_be_encrypted=call.cannot_be_encrypted,
            wants_state=call.asker is not None and (words is None or table == call.table),
            presumes_seat=presumes_seat,
        )
        answer = await self.rpc.ask(arbiter, question, call.player)
        if call.asker and answer.state:
            call.asker.state = answer.state
        return answer.notice

    async def repeat_on_shards(self, call: Call, notice: Notice) -> Notice:
        """Has each shard do a call that the lobby has done, and adds to its notice every answer that differs."""
        shards = self.arbiters.others
        answers = await asyncio.gather(*(self._answer_of(shard, call) for shard in shards))
        read = partial(self.languages.words_for, call.player)
        more = [
            Text("{shard}: {answer}", shard=shard, answer=_first_lines(answer, SHARDS_ANSWERS_BYTES // len(shards)))
            for shard, answer in zip(shards, map(read, answers), strict=True)
            if answer != read(notice.text)
        ]
        return Notice(notice.kind, Text.joined("\n", [notice.text, *more]), notice.data)

    async def _answer_of(self, shard: str, call: Call) -> str:
        try:
            notice = await self.forward(call, shard, None)
        except Refusal as refusal:
            return refusal.text
        return notice.text if notice else ""


def _first_lines(answer: str, most_bytes: int) -> str:
    """The answer if it is no larger than this, and otherwise the lines of it that fit, and an ellipsis."""
    first, *rest = batches(answer.splitlines(keepends=True), most_bytes, text_size)
    return "".join([*first, "…"]) if rest else answer
