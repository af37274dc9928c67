"""One bot of a swarm: its stack, its client, and what it remembers between steps."""

import asyncio
import itertools
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, NamedTuple, TypeVar

from tablehall._failure import Failure
from tablehall._game import Outcome
from tablehall._kit.client import BotClient, Login
from tablehall._kit.coordination import WorkerBots
from tablehall._kit.results import Timed
from tablehall._kit.scripted_bot import ScriptedBot
from tablehall._kit.stack import Event, Handling, Stack, TimeUp
from tablehall._kit.step_matcher import StepMatcher
from tablehall._refusal import PASSING, Refusal
from tablehall.bot.table_behaviour import deal_in_command
from tablehall.terminal import printable
from tablehall.wire.outcomes import read_outcome
from tablehall.wire.protocol import Notice, State
from tablehall.wire.session import pauses

PATIENCE_SECONDS = 60.0
NOTICES_KEPT = 1000
POLL_SECONDS = 0.25
RETURN_SECONDS = 3
"""How long a bot that sits out waits before it fails. The step before may have typed `back`, and not waited."""
OFFLINE = 'The bot is offline. Put "I am logged in" or "I come back" before this step.'
_WAYS_BACK = {
    "back": 'The bot sits out, and gets no turn until "I sit back in".',
    "rebuy": 'The bot has no chips left, and gets no turn until "I rebuy".',
}
_ASKED_FOR_A_GAME = ("seeking", "challenged", "joined")

T = TypeVar("T")


class Result(NamedTuple):
    """How a game ended. `seat` is the bot's, or None if it did not play."""

    seat: int | None
    outcome: Outcome
    for_chips: bool


def is_out(state: State, seat: int | None) -> bool:
    """Whether a seat is out of a game for three and more, which the others play on."""
    return not state.view.get("outcome") and any(one["seat"] == seat for one in state.view.get("seats_out", ()))


def extend(failure: Failure, sentence: str) -> None:
    """Adds to a failure's message. A new failure would lose the stack that is kept for this one."""
    failure.args = (f"{failure} {sentence}".strip(),)


def is_seated(state: State | None) -> bool:
    return state is not None and state.seat is not None and state.status != "finished"


def _way_back(state: State | None) -> str | None:
    """The command that the bot must send to be dealt in again. None unless it sits out."""
    return deal_in_command(state) if state and is_seated(state) else None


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
        self.sat_at: str | None = None
        """The id of the table at which it was last seated."""
        self.tournament: str | None = None
        """The id of the one that the bot last held or joined."""
        self.seatings_at_entry = 0
        """What `seatings` was then."""
        self.ended_tournaments: dict[str, bool] = {}
        """By id, whether it was called off."""
        self.called_off: str | None = None
        """The id of the tournament that the bot itself last cancelled."""
        self.moves = 0
        self.result: Result | None = None
        """Of the last game that ended at the current table. It is forgotten when the script turns to another game."""
        self._has_noted_end = False
        """Whether the game on show has given its result. A later update, such as an offer, must not give it again."""
        self.answer: Notice | None = None
        self.refusal: Refusal | None = None
        self.has_typed = False
        """Whether the step before was typed words, whose refusal comes as a notice."""
        self.why_stopped = "One of the script's own steps stopped it."
        self.unread: deque[Notice] = deque(maxlen=NOTICES_KEPT)
        """The notices that no step has taken."""
        self._lately = 0
        """How many of those came after the bot's last command or move."""

    @property
    def table(self) -> State | None:
        return self.tables.get(self.current or "")

    @property
    def lately_unread(self) -> Iterator[Notice]:
        """The notices that came after the bot's last command or move, and that no step has taken."""
        return itertools.islice(self.unread, max(0, len(self.unread) - self._lately), None)

    async def do(self, text: str) -> None:
        snippet, values = self._matcher.read(text)
        await snippet(self, *values)

    async def command(self, words: str, to: str | None = None) -> Notice | None:
        self._begin_request(words)
        result = self.result
        self.answer = await self.request("command", words, lambda: self.client.command(words, to))
        if self.answer and self.answer.kind in _ASKED_FOR_A_GAME and self.result is result:
            self.result = None
        return self.answer

    async def query(self, words: str) -> Notice:
        """Sends a command that an assertion needs, and leaves `answer` to the script's own commands."""
        notice = await self.retrying(lambda: self.request("command", words, lambda: self.client.command(words)))
        if notice is None:
            raise Failure(f'"{words}" had no answer.')
        return notice

    async def type(self, words: str) -> None:
        """Writes to the arbiter as a person does."""

        async def send() -> None:
            self.client.type(words)

        self._begin_request(words)
        self.has_typed = True
        await self.request(None, words, send)

    def _begin_request(self, words: str) -> None:
        self.answer, self._lately = None, 0
        if words.lower().startswith("cancel tournament"):  # Noted now, since the others may hear of it first.
            self.called_off = self.tournament

    async def act(self, state: State, words: str) -> None:
        self._lately = 0
        if (latest := self.table) and not latest.view.get("outcome"):
            self.result = None
        await self.request("action", words, lambda: self.client.act(state, words))
        self.moves += 1

    async def request(self, kind: Timed | None, words: str, send: Callable[[], Awaitable[T]]) -> T:
        """Awaits `send`, notes `words` in the trace, and records the time taken under `kind`, if one is given."""
        if not self.client.online:
            raise Failure(OFFLINE)
        self.client.wait_for_answers(self.patience)
        self.stack.note(f"sent {words}")
        sent = time.perf_counter()
        answer = await send()
        if kind:
            self.worker.last_answer.note()
            self.worker.results.timings[kind].add(time.perf_counter() - sent)
        return answer

    async def retrying(self, send: Callable[[], Awaitable[T]], passing: tuple[str, ...] = PASSING) -> T:
        """Awaits `send`, again after each refusal whose condition is in `passing`, for up to `patience` seconds."""
        now, waits = asyncio.get_running_loop().time, pauses()
        end = now() + self.patience
        while True:
            try:
                answer = await send()
            except Refusal as refusal:
                if refusal.condition != "unavailable":
                    self.worker.last_answer.note()
                if refusal.condition not in passing or now() > end:
                    raise
            else:
                self.worker.last_answer.note()
                return answer
            self.worker.results.repeats += 1
            await asyncio.sleep(next(waits))

    async def refresh(self, state: State) -> State:
        """Asks for a table's latest state, and keeps asking while the table is moving to another arbiter."""
        return await self.retrying(lambda: self.client.refresh(state.jid))

    async def expect(self, what: str, fits: Callable[[Notice], object]) -> Notice:
        for notice in self.unread:
            if fits(notice):
                self.take(notice)
                return notice
        found: Notice = await self.stack.expect(what, lambda e: isinstance(e, Notice) and fits(e), self.patience)
        return found

    async def sees(self, what: str, fits: Callable[[State], Any] = lambda _: True) -> State:
        if (state := self.table) and fits(state):
            return state
        with self.explaining():
            return await self.stack.until(what, lambda: s if (s := self.table) and fits(s) else None, self.patience)

    async def sees_in_play(self, what: str, fits: Callable[[State], Any]) -> State:
        """As `sees`, for what cannot come while the bot sits out. It then fails, and does not wait to time out."""
        while not fits(state := await self.sees(what, lambda state: fits(state) or self.why_no_turn())):
            await self.require_return()
        return state

    async def sees_turn(self) -> State:
        return await self.sees_in_play("my turn", lambda state: state.my_turn)

    def why_no_turn(self) -> str | None:
        """A sentence for a failure, if the bot sits out. None while it may still play a hand that it was dealt."""
        if not (state := self.table) or not (words := _way_back(state)):
            return None
        is_in_hand = (
            state.status == "playing" and not state.view.get("outcome") and self.seat_in_game(state) is not None
        )
        return None if is_in_hand and words == "back" else _WAYS_BACK[words]

    async def require_return(self, *more: str) -> None:
        """Fails a bot that sits out, unless it is about to be back. The sentences in `more` end the message."""
        if why := self.why_no_turn():
            with suppress(TimeUp):
                await self.stack.until("the bot's return", lambda: not _way_back(self.table), RETURN_SECONDS)
                return
            raise Failure(" ".join((why, *more)))

    def take(self, notice: Notice) -> None:
        """Removes a notice from those that are unread."""
        index = next(index for index, one in enumerate(self.unread) if one is notice)
        self._lately -= index >= len(self.unread) - self._lately
        del self.unread[index]

    async def poll(self, what: str, look: Callable[[], Awaitable[T | None]]) -> T:
        """Calls `look` until its answer is true, for changes of which nobody is sent word. Fails as `expect` does."""
        now = asyncio.get_running_loop().time
        began = now()
        while not (found := await look()):
            if (waited := now() - began) > self.patience:
                raise TimeUp(f"Waited {self.patience:g} s for {what}.")
            await asyncio.sleep(POLL_SECONDS + waited / 10)
        return found

    @contextmanager
    def explaining(self, why: Callable[[], str] | None = None) -> Iterator[None]:
        """Adds a sentence to the failure of a wait in the block: by default, how things stand at the bot's table."""
        try:
            yield
        except TimeUp as error:
            extend(error, (why or self.situation)())
            raise

    def situation(self) -> str:
        """How things stand at the bot's table, as a sentence for a failure."""
        if (state := self.table) is None:
            return "The bot is at no table. It has not asked for a game, or nobody has agreed to one."
        if why := self.why_no_turn():
            return why
        if state.status == "waiting":
            return "The table is waiting for players."
        if outcome := state.view.get("outcome"):
            return f"The last game ended by {outcome['reason']}."
        if state.status == "finished":
            return "The table has closed."
        if is_out(state, self.seat_in_game(state)):
            return "The bot is out of the game, and the others play on."
        if state.seat is None:
            return "A game is going on, in which the bot has no seat."
        return f"A game is going on, and it is {'the bot' if state.my_turn else 'another player'}'s turn."

    def seat_in_game(self, state: State) -> int | None:
        """The bot's seat in the game on show. None if it was not dealt in, even though it sits at the table."""
        players = state.view.get("players")
        return state.seat if players is None else players.index(self.jid) if self.jid in players else None

    def switch_table(self, table: str | None) -> None:
        """Makes a table the current one, and forgets the others at which the bot has no seat."""
        self.current, self.result, self._has_noted_end = table, None, False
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
                    self.ended_tournaments[event.data["tournament"]] = bool(event.data.get("cancelled"))
                self.unread.append(event)
                self._lately += 1
            case Failure():
                raise event
            case Event(kind="alone"):
                self.why_stopped = event.value or "Nobody was left to play."
                return Handling.STOP
            case _:
                return Handling.SKIP
        return Handling.EAT

    def _follow(self, state: State) -> None:
        last, self.tables[state.table] = self.tables.get(state.table), state
        if is_seated(state) and not is_seated(last):
            self.seatings, self.sat_at = self.seatings + 1, state.table
            self.switch_table(state.table)
            self.worker.seated.add(self.stack)
        elif not any(map(is_seated, self.tables.values())):
            self.worker.seated.discard(self.stack)
        if state.table != self.current:
            return
        if not (outcome := state.view.get("outcome")):
            self._has_noted_end = False
        elif not (self._has_noted_end and last and last.view.get("outcome") == outcome):
            self._has_noted_end = True
            self.result = Result(self.seat_in_game(state), read_outcome(outcome), "seats" in state.view)
