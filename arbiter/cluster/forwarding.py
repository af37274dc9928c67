"""Calls that go to another arbiter. The one that was asked waits for the answer, and gives it as its own."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Self
from xml.etree.ElementTree import Element

from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.outbound import peer_notes
from arbiter.store.journal import away
from arbiter.table.contact import Contact
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice, Refusal

MOST_HOPS = 3  # Shard, lobby, shard. More means that the table is moving.


async def forward(call: Call, arbiter: str, table: str | None, words: str | None = None) -> Notice | None:
    """Has another arbiter do a call, or these words in its place, as if it had been sent to `table`."""
    if call.hops >= MOST_HOPS:
        raise call.hall.questions.unanswered(arbiter)
    contact, same = call.contact, words is None

    def note(ticket: str) -> peer_notes.Forwarded:
        return peer_notes.Forwarded(
            ticket=ticket,
            jid=contact.jid,
            via=contact.via,
            chat=contact.chat,
            words=words or call.words,
            id=call.id,
            table=table or call.table,
            by_iq=call.iq is not None,
            seq=call.seq if same else None,
            age=call.age,
            hops=call.hops + 1,
        )

    return (await call.hall.questions.ask(arbiter, note)).notice


def on_every_arbiter(run: Callable[..., Notice]) -> Callable[..., Awaitable[Notice]]:
    """For a command that the lobby does first, and then each shard. What a shard has to add follows its name."""

    async def spread(call: Call, *values: object) -> Notice:
        hall = call.hall
        if not call.hops:
            hall.roster.require_lobby()
        notice = run(call, *values)
        shards = hall.settings.shard_jids if hall.settings.is_lobby else ()
        answers = await asyncio.gather(*(_words_of(call, shard) for shard in shards))
        more = [f"{shard}: {text}" for shard, text in zip(shards, answers, strict=True) if text != notice.text]
        return Notice(notice.kind, "\n".join([notice.text, *more]), notice.data)

    return spread


async def _words_of(call: Call, shard: str) -> str:
    try:
        notice = await forward(call, shard, None)
    except Refusal as refusal:
        return refusal.text
    return notice.text if notice else ""


@dataclass(slots=True, kw_only=True)
class ForwardedCall(Call):
    origin: str
    ticket: str

    @classmethod
    def read(cls, hall: Hall, origin: str, note: peer_notes.Forwarded) -> Self:
        iq = Stanza("iq", "set", note.id, note.jid, note.via, Element("iq")) if note.by_iq else None
        call = cls(hall, Contact(note.jid, note.via, note.chat), note.words, note.id, origin=origin, ticket=note.ticket)
        call.table, call.iq, call.seq, call.age, call.hops = note.table, iq, note.seq, note.age, note.hops
        return call

    @property
    def line(self) -> str:
        """Its own, since the first arbiter keeps the order, and the player's line here may be waiting for this call."""
        return f"{self.origin} {self.ticket}"

    def answer(self, notice: Notice | None) -> None:
        self._send(peer_notes.Answered(ticket=self.ticket, notice=notice))

    def refuse(self, refusal: Refusal) -> None:
        self._send(peer_notes.Answered(ticket=self.ticket, refusal=(refusal.condition, refusal.text)))

    def _send(self, answer: peer_notes.Answered) -> None:
        self.hall.post.to(self.origin, answer)
        self.hall.journal.if_lost(lambda: self.refuse(away()))
