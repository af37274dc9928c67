"""Notes to other arbiters that wait for an answer."""

import asyncio
from collections.abc import Callable

from arbiter.outbound import peer_notes
from arbiter.outbound.roster import Roster
from arbiter.outbound.router import Router
from components.runtime.config.settings import Settings
from components.runtime.xmpp import notes
from components.runtime.xmpp.stanza import new_id
from tablehall import Refusal

PATIENCE_SECONDS = 5


def moving() -> Refusal:
    return Refusal("unavailable", "That table is moving to another server, and its clocks wait. Try again in a moment.")


class Rpc:
    def __init__(self, settings: Settings, roster: Roster, post: Router) -> None:
        self._settings, self._roster, self._post = settings, roster, post
        self._open: dict[str, tuple[str, asyncio.Future[peer_notes.Answered | None]]] = {}

    def unanswered(self, arbiter: str) -> Refusal:
        if arbiter != self._settings.lobby_jid:
            return moving()
        return Refusal("unavailable", "The lobby is away just now, but games go on. Try that again in a moment.")

    async def ask(self, arbiter: str, note: Callable[[str], notes.Note]) -> peer_notes.Answered:
        """Sends the note that is made from a new ticket. Raises the other's refusal, or one for a bounce or silence."""
        if arbiter not in self._roster.peers:
            raise self.unanswered(arbiter)
        loop, ticket = asyncio.get_running_loop(), new_id()
        self._open[ticket] = arbiter, (waiting := loop.create_future())
        self._post.to(arbiter, note(ticket), ticket)
        patience = loop.call_later(PATIENCE_SECONDS, self.settle, ticket, None)
        try:
            answer: peer_notes.Answered | None = await waiting
        finally:
            patience.cancel()
            self._open.pop(ticket, None)
        if answer is None:
            raise self.unanswered(arbiter)
        if answer.refusal:
            raise Refusal(*answer.refusal)
        return answer

    def settle(self, ticket: str, answer: peer_notes.Answered | None) -> None:
        """None gives the question up."""
        if (asked := self._open.pop(ticket, None)) and not asked[1].done():
            asked[1].set_result(answer)

    def give_up_on(self, arbiters: set[str]) -> None:
        for ticket in [ticket for ticket, (arbiter, _) in self._open.items() if arbiter in arbiters]:
            self.settle(ticket, None)
