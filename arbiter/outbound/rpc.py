"""Notes to and from sibling components: handing each to its features, and waiting for another arbiter's answer."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Coroutine
from contextlib import suppress
from typing import Any

from pydantic import Field

from arbiter.feature import NoteHandler, NoteHandlers, Spawn
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.message_types import SiblingNote
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.sealed_notes import NoteSealing, Sealed
from components.runtime.refusals import CodedRefusal, code_of
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.stanza import new_id
from tablehall import Notice, Refusal, State, Text
from tablehall.wire.protocol import Condition
from tablehall.wire.text import Translatable, TranslatableNotice

PATIENCE_SECONDS = 5
MOVING = "moving"


class Question(Note):
    """The base of each note to another arbiter that waits for an answer. Its handler calls `Rpc.answer`."""

    ticket: str = Field(default_factory=new_id)


class Answered(Note):
    """Arbiter to arbiter: the answer to the question with this ticket."""

    ticket: str
    notice: TranslatableNotice | None = None
    state: State | None = None
    refusal: tuple[Condition, str, Translatable] | None = None
    """Its condition, code and text."""


def moving() -> Refusal:
    """The refusal while a table is between two arbiters. The request may or may not have been done."""
    text = Text("That table is moving to another server, and its clocks wait. Try again in a moment.")
    return CodedRefusal("unavailable", MOVING, text)


class Rpc:
    def __init__(
        self, addresses: Addresses, arbiters: Arbiters, outbox: Outbox, sealing: NoteSealing, spawn: Spawn
    ) -> None:
        self._addresses, self._arbiters, self._outbox, self._spawn = addresses, arbiters, outbox, spawn
        self._sealing = sealing
        self._handlers: defaultdict[type[Note], list[NoteHandler]] = defaultdict(list)
        self._open: dict[str, tuple[str, asyncio.Future[Answered | None]]] = {}
        self.subscribe({Answered: lambda _, answer: self._settle(answer.ticket, answer)})
        self.subscribe({Sealed: lambda arbiter, sealed: self.hear(arbiter, sealing.open(sealed))})

    def subscribe(self, handlers: NoteHandlers) -> None:
        for note_class, handler in handlers.items():
            self._handlers[note_class].append(handler)

    def hear(self, sibling: str, note: Note) -> None:
        """Gives a note to each of its handlers."""
        for handler in self._handlers[type(note)]:
            if work := handler(sibling, note):
                self._spawn(_unless_refused(work))

    def notify(self, sibling: str, note: Note, reader: str | None = None) -> None:
        """Sends a note that needs no answer. One for this arbiter itself is handled at once.

        It is sealed if its `reader` plays encrypted.
        """
        if sibling == self._addresses.arbiter:
            self.hear(sibling, note)
        else:
            self._outbox.send(SiblingNote(sibling, note, reader=reader, seal=self._sealing.sealer(reader)))

    def notify_others(self, note: Note) -> None:
        """Sends a note to every other arbiter."""
        for arbiter in self._arbiters.others:
            self.notify(arbiter, note)

    async def ask(self, arbiter: str, question: Question, person: str | None = None) -> Answered:
        """Another arbiter's answer. Raises its refusal, or `unanswered` if the question bounces or meets silence.

        The question is sealed if the `person` whose words it holds plays encrypted.
        """
        if arbiter not in self._arbiters.living:
            raise self.unanswered(arbiter)
        loop, ticket = asyncio.get_running_loop(), question.ticket
        self._open[ticket] = arbiter, (waiting := loop.create_future())
        self._outbox.send(SiblingNote(arbiter, question, ticket, seal=self._sealing.sealer(person)))
        patience = loop.call_later(PATIENCE_SECONDS, self.give_up, ticket)
        try:
            answer: Answered | None = await waiting
        finally:
            patience.cancel()
            self._open.pop(ticket, None)
        if answer is None:
            raise self.unanswered(arbiter)
        if answer.refusal:
            raise CodedRefusal(*answer.refusal)
        return answer

    def answer(
        self, arbiter: str, ticket: str, content: Notice | State | Refusal | None = None, reader: str | None = None
    ) -> None:
        """Answers another arbiter's question. The answer is put into the language of its `reader`, if any."""
        answer = Answered(ticket=ticket)
        if isinstance(content, Refusal):
            answer.refusal = content.condition, code_of(content), content.text
        elif isinstance(content, State):
            answer.state = content
        else:
            answer.notice = content
        self.notify(arbiter, answer, reader)

    def unanswered(self, arbiter: str) -> Refusal:
        """What to tell a player whose request another arbiter has not answered."""
        if arbiter != self._addresses.lobby_arbiter:
            return moving()
        return Refusal("unavailable", Text("The lobby is away just now, but games go on. Try that again in a moment."))

    def give_up(self, ticket: str) -> None:
        """Waits no longer for the answer to a question."""
        self._settle(ticket, None)

    def give_up_on(self, arbiters: Collection[str]) -> None:
        """Waits no longer for any answer from these arbiters."""
        for ticket in [ticket for ticket, (arbiter, _) in self._open.items() if arbiter in arbiters]:
            self.give_up(ticket)

    def _settle(self, ticket: str, answer: Answered | None) -> None:
        if (asked := self._open.pop(ticket, None)) and not asked[1].done():
            asked[1].set_result(answer)


async def _unless_refused(work: Coroutine[Any, Any, None]) -> None:
    with suppress(Refusal):  # The database is away, and nobody waits to be told.
        await work
