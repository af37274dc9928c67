"""One bot of a swarm: its stack, its client, and what it remembers between steps."""

import asyncio
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any, TypeVar

from tablehall._failure import Failure
from tablehall._files import printable
from tablehall._game import Json
from tablehall._kit.client import BotClient, Login
from tablehall._kit.coordination import WorkerBots
from tablehall._kit.results import Timed
from tablehall._kit.scripted_bot import ScriptedBot
from tablehall._kit.stack import Event, Handling, Stack
from tablehall._kit.step_matcher import StepMatcher
from tablehall._refusal import PASSING, Refusal
from tablehall.wire.protocol import Notice, State
from tablehall.wire.session import pauses

PATIENCE_SECONDS = 60.0
NOTICES_KEPT = 1000

T = TypeVar("T")


def is_seated(state: State | None) -> bool:
    return state is not None and state.seat is not None and state.status != "finished"


class SwarmBot(ScriptedBot):
    """The implementation of `ScriptedBot`. The kit's own steps use all of it, but only that interface is public.

    `party` holds the bots that run the script's scenarios together, this one included, by scenario name.
    """

    def __init__(
        self, name: str, login: Login, matcher: StepMatcher, worker: WorkerBots, party: "dict[str, SwarmBot]"
    ) -> None:
        self.name, self.worker, self.party, self._matcher = name, worker, party, matcher
        self.stack = Stack(self._remember, write=lambda line: print(printable(f"{name}: {line}"), file=sys.stderr))
        self.client = BotClient(login, self.stack.post)
        self.random = Random()
        self.patience = PATIENCE_SECONDS
        self.thinking = (0.0, 0.0)
        """The least and the most seconds that an agent takes over a move."""
        self.jid: str | None = None
        self.ended = False
        self.tables: dict[str, State] = {}
        self.current: str | None = None
        """The id of the table at which the bot last sat down or began to watch."""
        self.seatings = 0
        """How many times the bot has been seated. A step waits for a new seat by waiting for this to grow."""
        self.tournament: str | None = None
        """The id of the one that the bot last held or joined."""
        self.ended_tournaments: set[str] = set()
        self.moves = 0
        self.result: tuple[int | None, Json] | None = None
        """The bot's seat in the last game that ended at the current table, and that game's outcome."""
        self.answer: Notice | None = None
        self.refusal: Refusal | None = None
        self._unread: deque[Notice] = deque(maxlen=NOTICES_KEPT)

    @property
    def table(self) -> State | None:
        return self.tables.get(self.current or "")

    async def do(self, text: str) -> None:
        snippet, values = self._matcher.read(text)
        await snippet(self, *values)

    async def command(self, words: str, to: str | None = None) -> Notice | None:
        self.answer = None
        self.answer = await self.request("command", words, lambda: self.client.command(words, to))
        return self.answer

    async def act(self, state: State, words: str) -> None:
        await self.request("action", words, lambda: self.client.act(state, words))
        self.moves += 1

    async def request(self, kind: Timed | None, words: str, send: Callable[[], Awaitable[T]]) -> T:
        """Awaits `send`, notes `words` in the trace, and records the time taken under `kind`, if one is given."""
        if not self.client.online:
            raise Failure('The bot is offline. Put "I am logged in" or "I come back" before this step.')
        self.client.wait_for_answers(self.patience)
        self.stack.note(f"sent {words}")
        sent = time.perf_counter()
        answer = await send()
        if kind:
            self.worker.results.timings[kind].add(time.perf_counter() - sent)
        return answer

    async def retrying(self, send: Callable[[], Awaitable[T]], passing: tuple[str, ...] = PASSING) -> T:
        """Awaits `send`, again after each refusal whose condition is in `passing`, for up to `patience` seconds."""
        now, waits = asyncio.get_running_loop().time, pauses()
        end = now() + self.patience
        while True:
            try:
                return await send()
            except Refusal as refusal:
                if refusal.condition not in passing or now() > end:
                    raise
            self.worker.results.repeats += 1
            await asyncio.sleep(next(waits))

    async def refresh(self, state: State) -> State:
        """Asks for a table's latest state, and keeps asking while the table is moving to another arbiter."""
        return await self.retrying(lambda: self.client.refresh(state.jid))

    async def expect(self, what: str, fits: Callable[[Notice], object]) -> Notice:
        for notice in self._unread:
            if fits(notice):
                self._unread.remove(notice)
                return notice
        found: Notice = await self.stack.expect(what, lambda e: isinstance(e, Notice) and fits(e), self.patience)
        return found

    async def sees(self, what: str, fits: Callable[[State], Any] = lambda _: True) -> State:
        return await self.stack.until(what, lambda: s if (s := self.table) and fits(s) else None, self.patience)

    def switch_table(self, table: str | None) -> None:
        """Makes a table the current one, and forgets the others at which the bot has no seat."""
        self.current, self.result = table, None
        self.tables = {id: state for id, state in self.tables.items() if id == table or is_seated(state)}
        self.wake_party()

    def wake_party(self) -> None:
        """Posts an event to the party's other bots, so that a step which waits for this bot checks again."""
        for other in self.party.values():
            if other is not self and not other.ended:
                other.stack.post(Event(f"news of {self.name}"))

    def _remember(self, event: object) -> Handling:
        """The dispatcher at the bottom of the stack. It keeps states and notices, so that a later step finds them."""
        match event:
            case State():
                self._follow(event)
            case Notice(kind="unverified" | "frozen"):
                raise Failure(event.text)
            case Notice():
                if event.kind == "tournament-ended":
                    self.ended_tournaments.add(event.data["tournament"])
                self._unread.append(event)
            case Failure():
                raise event
            case Event(kind="alone"):
                return Handling.STOP
            case _:
                return Handling.SKIP
        return Handling.EAT

    def _follow(self, state: State) -> None:
        last, self.tables[state.table] = self.tables.get(state.table), state
        if is_seated(state) and not is_seated(last):
            self.seatings += 1
            self.switch_table(state.table)
        if state.table == self.current and (outcome := state.view.get("outcome")):
            self.result = last.seat if last and state.seat is None else state.seat, outcome
