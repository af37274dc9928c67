"""Limits how fast the bots of one worker come and go, so that a slow hall slows the swarm down.

A server reads from each connection in turn, and a component has only one. If too many clients ask at once, they starve
the hall's components, until joins time out in rooms and the bots that are playing wait seconds for each move.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tablehall._failure import Failure

SLOTS = 50
PACE_SECONDS = 1.0
"""The least time between two paced uses of a slot. An answer that takes longer is slow."""
REST_A_SLOW_SECOND = 4
LONGEST_REST_SECONDS = 15


class LastAnswer:
    """When the hall last answered any bot of a worker, by the event loop's clock."""

    def __init__(self) -> None:
        self.time = -math.inf

    def note(self) -> None:
        self.time = asyncio.get_running_loop().time()


class Slots:
    """Slots for requests of one kind. A bot that finds none free waits for as long as the hall answers others."""

    def __init__(self, last_answer: LastAnswer) -> None:
        self.has_held_back = False
        """Whether a slow answer has kept a slot closed while no other was free."""
        self._free, self._last_answer = asyncio.Semaphore(SLOTS), last_answer

    @asynccontextmanager
    async def slot(self, patience: float, *, paced: bool = False) -> AsyncIterator[None]:
        """Holds a slot for the block. `paced` is for a bot that goes on loading the hall afterwards.

        The bot then goes on at once, but the slot rests. After a quick answer it rests until `PACE_SECONDS` are up,
        since bots that start in one wave also end in one. After a slow answer, the slower it was, the longer it rests.
        A failure frees the slot, so that a broken hall fails the other bots without delay.
        """
        loop, rest = asyncio.get_running_loop(), 0.0
        await self._wait_in_line(patience + LONGEST_REST_SECONDS)  # While slots rest, the hall may be asked nothing.
        began = loop.time()
        try:
            yield
            if paced:
                late = loop.time() - began - PACE_SECONDS
                rest = min(late * REST_A_SLOW_SECOND, LONGEST_REST_SECONDS) if late > 0 else -late
                self.has_held_back |= late > 0 and self._free.locked()
        finally:
            if rest:
                loop.call_later(rest, self._free.release)
            else:
                self._free.release()

    async def _wait_in_line(self, seconds: float) -> None:
        """Takes a slot. Raises a `Failure` if the hall answers no bot for so many seconds meanwhile."""
        loop = asyncio.get_running_loop()
        looking: asyncio.TimerHandle

        def look(since: float) -> None:
            nonlocal looking
            if (answered := self._last_answer.time) > since:
                looking = loop.call_at(answered + seconds, look, answered)
            else:
                wait.reschedule(loop.time())

        looking = loop.call_later(seconds, look, loop.time())
        try:
            async with asyncio.timeout(None) as wait:
                await self._free.acquire()
        except TimeoutError:
            cause = f"The hall answered no bot for {seconds:g} s, while this one waited for its turn to ask."
            raise Failure(f"{cause} Check that the hall runs.") from None
        finally:
            looking.cancel()
