"""Plays one table with one agent. If the agent fails, hangs or names an illegal action, it is played for."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from time import monotonic

from tablehall._agent import Agent
from tablehall._client import Client
from tablehall._game import Json
from tablehall._plugins import load_game
from tablehall._refusal import PASSING, Refusal
from tablehall.bot.patience import Patience
from tablehall.bot.seat_agent import SeatAgent
from tablehall.bot.table_behaviour import LOST_TURNS, TableBehaviour, deal_in_command, stand_in_action
from tablehall.bot.thinking import ThinkingQueue
from tablehall.wire.protocol import State
from tablehall.wire.session import pauses

log = logging.getLogger(__name__)

QUIET_SECONDS = 10.0  # An update can be lost, so after this long without one the state is asked for.


def is_over(state: State) -> bool:
    """Whether there is nothing more to play: the table has finished, or the bot has no seat at it."""
    return state.status == "finished" or state.seat is None


class SeatPlayer:
    """Plays one seat. The runner puts the table's states into `inbox`."""

    def __init__(
        self,
        client: Client,
        first: State,
        agent_for: Callable[[str], Agent],
        behaviour: TableBehaviour,
        queue: ThinkingQueue | None,
    ) -> None:
        self.inbox: asyncio.Queue[State] = asyncio.Queue()
        self.state = first
        self._client, self._behaviour = client, behaviour
        self._queue = queue
        self._new_agent = partial(SeatAgent, partial(agent_for, first.game), first.table)
        self._agent = self._new_agent()
        self._patience = Patience(behaviour.time_limit)
        self._has_greeted = self._has_warned = False
        self._lost_turns = 0
        self._unobserved = [first.view]
        self._words: str | None = None
        """The action chosen for this state. A retry sends the same words, so that the hall knows it for a repeat."""
        self._answered = False
        self._since, self._tempo = monotonic(), 0.0

    async def play(self) -> None:
        """Plays until the table has finished, or the bot has no seat at it."""
        try:
            await self._play()
        finally:
            self._agent.release()

    async def _play(self) -> None:
        retries = pauses()
        while True:
            self._take_inbox()
            if not self._has_greeted and (hello := self._behaviour.hello(self.state)):
                self._has_greeted = True
                await self._say(hello)
            if self._unobserved:
                async with self._queue.turn(self.state) if self._queue else nullcontext(1.0) as effort:
                    self._take_inbox()  # The table may have moved on during the wait.
                    await self._think(effort if self._queue else None)
                for line in self._agent.take_talk():
                    await self._say(line)
                await self._pause()
                continue
            if is_over(self.state):
                if farewell := self._behaviour.farewell(self.state):
                    await self._say(farewell)
                return
            try:
                await self._answer()
                retries, patience = pauses(), QUIET_SECONDS
            except Refusal as refusal:
                log.debug("Refused at %s: %s", self.state.table, refusal)
                patience = next(retries)
            if not self._unobserved and not await self._await_state(patience):
                return

    def _take_inbox(self) -> None:
        while not self.inbox.empty():
            self._take(self.inbox.get_nowait())

    def _take(self, state: State) -> None:
        """Makes a state the current one unless it is older, and notes how long a person took over their turn."""
        if state.seq > self.state.seq:
            now, bots = monotonic(), self.state.view.get("bots", ())
            if any(seat != self.state.seat and seat not in bots for seat in self.state.turn):
                self._tempo = now - self._since
            self._unobserved.append(state.view)
            self._words, self._answered, self._since = None, False, now
        if state.seq >= self.state.seq:
            self.state = state

    async def _await_state(self, patience: float) -> bool:
        """Waits for the next state, and after `patience` seconds asks for it. False if the table is gone."""
        try:
            async with asyncio.timeout(patience):
                self._take(await self.inbox.get())
        except TimeoutError:
            try:
                self._take(await self._client.state(self.state.jid))
            except Refusal as refusal:
                return refusal.condition not in ("not-found", "forbidden")
        return True

    async def _say(self, line: str) -> None:
        try:
            await self._client.command(f"say {line}", self.state.jid)
        except Refusal as refusal:
            log.info("Not heard at %s: %s", self.state.table, refusal)

    async def _pause(self) -> None:
        if self._words and (left := self._since + self._behaviour.pause(self.state, self._tempo) - monotonic()) > 0:
            await asyncio.sleep(left)

    async def _answer(self) -> None:
        """Sends what the current state calls for, once: a reply to an offer, an action, or a request to be dealt in."""
        state = self.state
        if self._answered:
            return
        if reply := self._behaviour.reply(state):
            await self._client.command(reply, state.jid)
        elif self._words is not None:
            await self._act(state, self._words)
        elif words := deal_in_command(state):
            await self._come_back(state, words)
        self._answered = True

    async def _act(self, state: State, words: str) -> None:
        try:
            await self._client.act(state, words)
        except Refusal as refusal:
            if refusal.condition in ("illegal", "ambiguous", "unknown", "malformed"):
                self._take(await self._client.state(state.jid))
                if self.state.seq == state.seq:  # Otherwise the action may be legal, and only too late.
                    log.warning("The agent's %r was refused at %s: %s", words, state.table, refusal)
                    self._words = self._any_action()
            raise

    async def _come_back(self, state: State, words: str) -> None:
        """Asks to be dealt in again, and gives up the seat if a rebuy is refused for good."""
        try:
            await self._client.command(words, state.jid)
        except Refusal as refusal:
            if (
                words != "rebuy"
                or refusal.condition in PASSING
                or deal_in_command(await self._client.state(state.jid)) != words
            ):
                raise
            log.warning("Leaving %s, for want of chips: %s", state.table, refusal)
            await self._client.command("stand", state.jid)

    async def _think(self, effort: float | None) -> None:
        """Shows the agent the new views, and on its turn chooses the action."""
        state, views, self._unobserved = self.state, self._unobserved, []
        acts = state.status == "playing" and state.my_turn and not self._behaviour.reply(state)
        if self._patience.turns_to_skip:
            self._patience.turns_to_skip -= acts
            words = None
        else:
            words = await self._ask_agent(views, effort, acts=acts)
        if acts:
            self._words = "resign" if self._gives_up(has_acted=bool(words)) else words or self._any_action()

    async def _ask_agent(self, views: list[Json], effort: float | None, *, acts: bool) -> str | None:
        table, seconds = self.state.table, self._patience.seconds(self.state)
        try:
            words = await self._agent.think(views, effort, seconds, acts=acts)
        except TimeoutError:
            self._replace_agent(seconds)
            return None
        if acts:
            self._patience.note_action()
            if not words:
                log.warning("The agent named no action at %s, so one is played for it.", table)
        return words

    def _replace_agent(self, seconds: float) -> None:
        table = self.state.table
        if self._agent.is_loading:
            log.warning("The agent for %s is still loading after %.3g s, so it is played for.", table, seconds)
            return
        log.error("The agent hung at %s: no answer in %.3g s. It is played for, and replaced.", table, seconds)
        self._patience.note_hang()
        if turns := self._patience.turns_to_skip:
            log.error("It keeps hanging, so its next %d turns at %s are played without asking it.", turns, table)
        self._agent.release(is_hung=True)
        self._agent = self._new_agent()

    def _gives_up(self, *, has_acted: bool) -> bool:
        if has_acted and self._behaviour.resign_at and self._agent.advantage is None and not self._has_warned:
            log.warning("The agent at %s sets no advantage, so it is not known when to resign.", self.state.table)
            self._has_warned = True
        is_lost = has_acted and self._behaviour.is_lost(self.state, self._agent.advantage)
        self._lost_turns = self._lost_turns + 1 if is_lost else 0
        return self._lost_turns >= LOST_TURNS

    def _any_action(self) -> str:
        return stand_in_action(load_game(self.state.game), self.state)
