"""One seat's agent as the event loop calls it: in a thread, with a time limit, and with its faults logged."""

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import partial

from tablehall._agent import Agent
from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._refusal import Refusal
from tablehall.bot.agent_extras import Hurriable, Remote, advantage_of, take_talk
from tablehall.bot.agent_thread import AgentThread

log = logging.getLogger(__name__)


class SeatAgent:
    """Makes its agent at the first call, since that too may be slow."""

    def __init__(self, make: Callable[[], Agent], table: str) -> None:
        self._make, self._table = make, table
        self._agent: Agent | None = None
        self._call: AgentThread[str | None] | None = None
        self._is_released = False

    @property
    def is_loading(self) -> bool:
        """Whether the last call has only waited for a new process. Then `think` may be called again."""
        return isinstance(self._agent, Remote) and self._agent.is_loading

    @property
    def advantage(self) -> float | None:
        return None if self._agent is None else advantage_of(self._agent)

    def take_talk(self) -> list[str]:
        return [] if self._agent is None else take_talk(self._agent)

    async def think(self, views: list[Json], effort: float | None, seconds: float, *, acts: bool) -> str | None:
        """Shows the agent these views, and returns its action if it `acts` and names one. Raises `TimeoutError`."""
        async with asyncio.timeout(seconds):
            if self._call and not self._call.done.done():  # Its turn has been played, so its action is not wanted.
                await asyncio.wrap_future(self._call.done)
            self._call = AgentThread(partial(self._think, views, effort, acts=acts))
            return await asyncio.wrap_future(self._call.done)

    def release(self, *, is_hung: bool = False) -> None:
        """Lets go of the agent, and stops any call that is still running. It does not wait for that."""
        self._is_released = True
        if isinstance(self._agent, Remote) or (self._call and not self._call.done.done()):
            threading.Thread(target=self._stop, kwargs={"is_hung": is_hung}, daemon=True).start()

    def _stop(self, *, is_hung: bool) -> None:
        assert self._call
        hang = self._agent.release(is_hung=is_hung) if isinstance(self._agent, Remote) else self._call.stop()
        if is_hung and hang.place:
            log.error("The agent at %s was in %s.", self._table, hang.place)

    def _think(self, views: list[Json], effort: float | None, *, acts: bool) -> str | None:
        try:
            if self._agent is None:
                self._agent = self._make()
            if effort is not None and isinstance(self._agent, Hurriable):
                self._agent.effort = effort
            for view in views:
                self._agent.observe(view)
            words = self._agent.act(views[-1]) if acts and not self._is_released else None
            return words if isinstance(words, str) else None
        except (Failure, Refusal) as error:
            if not self._is_released:
                log.error("The agent failed at %s: %s", self._table, error)
        except BaseException:
            if not self._is_released:
                log.exception("The agent failed at %s.", self._table)
        return None
