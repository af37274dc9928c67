"""Plays one table with one agent. If the agent fails or names an illegal action, a random legal one is played."""

import asyncio
import concurrent.futures
import logging
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from time import monotonic
from typing import Protocol, runtime_checkable

from tablehall._agent import Agent, RandomAgent
from tablehall._client import Client
from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._plugins import load_game
from tablehall._refusal import PASSING, Refusal
from tablehall.bot.table_behaviour import TableBehaviour, deal_in_command
from tablehall.bot.thinking import ThinkingQueue
from tablehall.wire.protocol import State
from tablehall.wire.session import pauses

log = logging.getLogger(__name__)

QUIET_SECONDS = 10.0  # An update can be lost, so after this long without one the state is asked for.


@runtime_checkable
class _Talker(Protocol):
    table_talk: list[str]
    """Lines that an agent has yet to say."""


@runtime_checkable
class _Hurriable(Protocol):
    effort: float
    """The share of its usual time that an agent should take, which is less than 1 while other tables wait."""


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
        self._client, self._agent_for, self._behaviour = client, agent_for, behaviour
        self._queue = queue
        self._agent: Agent | None = None
        self._unobserved = [first.view]
        self._words: str | None = None
        """The action chosen for this state. A retry sends the same words, so that the hall knows it for a repeat."""
        self._answered = False
        self._since, self._tempo = monotonic(), 0.0

    async def play(self) -> None:
        """Plays until the table has finished, or the bot has no seat at it."""
        retries = pauses()
        while True:
            self._take_inbox()
            if self._unobserved:
                async with self._queue.turn(self.state) if self._queue else nullcontext(1.0) as effort:
                    self._take_inbox()  # The table may have moved on during the wait.
                    await _in_own_thread(partial(self._think, effort))
                await self._talk()
                await self._pause()
                continue
            if is_over(self.state):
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

    async def _talk(self) -> None:
        while isinstance(self._agent, _Talker) and self._agent.table_talk:
            try:
                await self._client.command(f"say {self._agent.table_talk.pop(0)}", self.state.jid)
            except Refusal as refusal:
                log.debug("Not heard at %s: %s", self.state.table, refusal)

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

    def _think(self, effort: float) -> None:
        """Shows the agent the new views, and on its turn asks for an action. Runs in a thread, while `play` waits."""
        state, views, self._unobserved = self.state, self._unobserved, []
        acts = state.status == "playing" and state.my_turn and not self._behaviour.reply(state)
        try:
            self._words = self._ask_agent(views, effort, acts=acts)
        except (Failure, Refusal) as error:
            log.error("The agent failed at %s: %s", state.table, error)
        except (Exception, SystemExit):
            log.exception("The agent failed at %s.", state.table)
        if acts and not (isinstance(self._words, str) and self._words):
            log.warning("The agent named no action at %s, so a random one is played.", state.table)
            self._words = self._any_action()

    def _ask_agent(self, views: list[Json], effort: float, *, acts: bool) -> str | None:
        if self._agent is None:
            self._agent = self._agent_for(self.state.game)
        if self._queue and isinstance(self._agent, _Hurriable):
            self._agent.effort = effort
        for view in views:
            self._agent.observe(view)
        return self._agent.act(views[-1]) if acts else None

    def _any_action(self) -> str:
        return RandomAgent(load_game(self.state.game)).act(self.state.view)


async def _in_own_thread(work: Callable[[], None]) -> None:
    """Runs `work` in a new daemon thread.

    In a pool, slow agents would keep other tables waiting, and keep the process from ending.
    """
    done: concurrent.futures.Future[None] = concurrent.futures.Future()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                work()
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    await asyncio.wrap_future(done)
