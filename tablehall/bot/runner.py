"""Plays every table at which a client is seated, each with an agent and a task of its own."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from tablehall._agent import Agent
from tablehall._client import Client, insist
from tablehall._failure import Failure
from tablehall._refusal import Refusal
from tablehall.bot.matchmaker import Host
from tablehall.bot.seat import QUIET_SECONDS, Seat, is_over
from tablehall.bot.table_behaviour import Manners
from tablehall.wire.protocol import State

log = logging.getLogger(__name__)


class Bot:
    """`agent_for` makes the agent for one seat, given the game's name. With no `host`, it plays where it is put."""

    def __init__(
        self, client: Client, agent_for: Callable[[str], Agent], manners: Manners, host: Host | None = None
    ) -> None:
        self._client, self._agent_for, self._manners, self._host = client, agent_for, manners, host
        self._seats: dict[str, Seat] = {}

    async def run(self) -> None:
        """Plays until cancelled, until the client is closed or fails, or until the host has wound down."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._find_tables())
                if self._host:
                    tasks.create_task(self._follow_host(self._host))
                async for event in self._client:
                    if isinstance(event, State):
                        self._route(event, tasks)
                    elif event.kind == "unverified":
                        log.warning("%s", event.text)
                    elif self._host and event.kind in ("challenge", "expired"):
                        self._host.wake()
                raise _Closed
        except ExceptionGroup as group:
            first = group.exceptions[0]
            if not isinstance(first, _Closed):
                raise (first if isinstance(first, Failure) else group) from None

    def _plays(self, game: str) -> bool:
        return self._host is None or game in self._host.policy.games

    def _route(self, state: State, tasks: asyncio.TaskGroup) -> None:
        if seat := self._seats.get(state.table):
            seat.inbox.put_nowait(state)
            if is_over(state):  # At once, so that a rematch gets a new agent.
                del self._seats[state.table]
        elif not is_over(state) and self._plays(state.game):
            seat = self._seats[state.table] = Seat(self._client, state, self._agent_for, self._manners)
            tasks.create_task(self._play(seat), name=f"table {state.table}")
        if self._host and self._plays(state.game):
            self._host.notice_rematch(state)

    async def _play(self, seat: Seat) -> None:
        table = seat.state.table
        if self._host:
            self._host.sat_down(seat.state)
        try:
            await seat.play()
        except Exception:
            log.exception("Cannot play at %s.", table)
        finally:
            if self._seats.get(table) is seat:
                del self._seats[table]
        if self._host:
            self._host.got_up(seat.state)

    async def _follow_host(self, host: Host) -> None:
        await host.run()
        raise _Closed

    async def _find_tables(self) -> None:
        """Finds the tables of an earlier run, and any whose first state was lost. Asking also counts as a login."""
        while True:
            seated = await insist(self._client, "games")
            for table in seated.data.get("tables", ()) if seated else ():
                if table["table"] not in self._seats and self._plays(table["game"]):
                    with contextlib.suppress(Refusal):
                        await self._client.command("board", table["jid"])
            await asyncio.sleep(QUIET_SECONDS)


class _Closed(Exception):
    """Ends the tasks of a bot that has no more to do."""
