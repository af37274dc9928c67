"""Plays every table at which a client is seated, each with an agent and a task of its own."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tablehall._agent import Agent
from tablehall._client import Client, insist, own_tables
from tablehall._failure import Failure
from tablehall._refusal import Refusal
from tablehall.bot.matchmaker import Matchmaker
from tablehall.bot.seat import QUIET_SECONDS, SeatPlayer, is_over
from tablehall.bot.table_behaviour import TableBehaviour
from tablehall.bot.thinking import ThinkingQueue
from tablehall.wire.protocol import State

if TYPE_CHECKING:  # The house saves no games.
    from tablehall.bot.archive import Archive

log = logging.getLogger(__name__)

PARTING_SECONDS = 3.0
"""What a bot that is about to exit gives its agents to see their last views, and its archive to save."""


class Bot:
    """Plays a client's tables. `agent_for` makes the agent for one seat, given the game's name.

    With no `matchmaker` the bot takes no games of its own accord, and plays only where the hall seats it.
    With no `queue` all its agents may think at once. With an `archive` it saves its games.
    """

    def __init__(
        self,
        client: Client,
        agent_for: Callable[[str], Agent],
        behaviour: TableBehaviour,
        matchmaker: Matchmaker | None = None,
        queue: ThinkingQueue | None = None,
        archive: "Archive | None" = None,
    ) -> None:
        self._client, self._agent_for, self._behaviour, self._matchmaker = client, agent_for, behaviour, matchmaker
        self._queue, self._archive = queue, archive
        self._playing: set[asyncio.Task[None]] = set()
        self._seats: dict[str, SeatPlayer] = {}

    async def run(self) -> None:
        """Plays until cancelled, until the client is closed or fails, or until the matchmaker has wound down."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._find_tables())
                if self._matchmaker:
                    tasks.create_task(self._run_matchmaker(self._matchmaker))
                if self._archive:
                    tasks.create_task(self._archive.run())
                async for event in self._client:
                    if isinstance(event, State):
                        self._route(event, tasks)
                    elif event.kind == "unverified":
                        log.warning("%s", event.text)
                    elif self._matchmaker and event.kind in ("challenge", "expired"):
                        self._matchmaker.wake()
                    elif self._matchmaker and event.kind == "declined":
                        log.info("%s", event.text)
                        self._matchmaker.wake()
                raise _Closed
        except ExceptionGroup as group:
            first = group.exceptions[0]
            if not isinstance(first, _Closed):
                raise (first if isinstance(first, Failure) else group) from None
        finally:
            if self._archive:
                await self._archive.flush(PARTING_SECONDS)

    def _plays(self, game: str) -> bool:
        return self._matchmaker is None or game in self._matchmaker.policy.games

    def _route(self, state: State, tasks: asyncio.TaskGroup) -> None:
        """Passes a state to the player of its table, and starts one for a new table."""
        if seat := self._seats.get(state.table):
            seat.inbox.put_nowait(state)
            if self._archive:
                self._archive.note(state)
            if is_over(state):  # At once, so that a rematch gets a new agent, and a hung one delays no new game.
                del self._seats[state.table]
                if self._matchmaker:
                    self._matchmaker.wake()
        elif not is_over(state) and self._plays(state.game):
            seat = SeatPlayer(self._client, state, self._agent_for, self._behaviour, self._queue)
            self._seats[state.table] = seat
            self._playing.add(task := tasks.create_task(self._play(seat), name=f"table {state.table}"))
            task.add_done_callback(self._playing.discard)
        if self._matchmaker and self._plays(state.game):
            self._matchmaker.notice_rematch(state)

    async def _play(self, seat: SeatPlayer) -> None:
        table = seat.state.table
        if self._matchmaker:
            self._matchmaker.sat_down(seat.state)
        try:
            await seat.play()
        except Exception:
            log.exception("Cannot play at %s.", table)
        finally:
            if self._seats.get(table) is seat:
                del self._seats[table]
                if self._archive:  # Its last state was lost, and the seat has asked for it.
                    self._archive.note(seat.state)
        if self._matchmaker:
            self._matchmaker.got_up(seat.state)

    async def _run_matchmaker(self, matchmaker: Matchmaker) -> None:
        await matchmaker.run()
        if self._playing:
            await asyncio.wait(self._playing, timeout=PARTING_SECONDS)
        raise _Closed

    async def _find_tables(self) -> None:
        """Polls for the tables of an earlier run, and any whose first state was lost. Asking also logs the bot in."""
        while True:
            for table in await own_tables(partial(insist, self._client)):
                if table["table"] not in self._seats and self._plays(table["game"]):
                    with contextlib.suppress(Refusal):
                        await self._client.command("board", table["jid"])
            await asyncio.sleep(QUIET_SECONDS)


class _Closed(Exception):
    """Ends the tasks of a bot that has no more to do."""
