"""Limits how fast the bots of one worker come and go, so that a slow hall slows the swarm down.

A server reads from each connection in turn, and a component has only one. If too many clients ask at once, they starve
the hall's components, until joins time out in rooms and the bots that are playing wait seconds for each move.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SLOTS = 50
PACE_SECONDS = 1.0
"""The least time between two paced uses of a slot. An answer that takes longer is slow."""
REST_A_SLOW_SECOND = 4
LONGEST_REST_SECONDS = 15


class Slots:
    """Slots for requests of one kind. A bot that finds none free waits, and none of its timeouts runs meanwhile."""

    def __init__(self) -> None:
        self.has_held_back = False
        """Whether a slow answer has kept a slot closed while no other was free."""
        self._free = asyncio.Semaphore(SLOTS)

    @asynccontextmanager
    async def slot(self, *, paced: bool = False) -> AsyncIterator[None]:
        """Holds a slot for the block. `paced` is for a bot that goes on loading the hall afterwards.

        The bot then goes on at once, but the slot rests. After a quick answer it rests until `PACE_SECONDS` are up,
        since bots that start in one wave also end in one. After a slow answer, the slower it was, the longer it rests.
        A failure frees the slot, so that a broken hall fails the other bots without delay.
        """
        loop, rest = asyncio.get_running_loop(), 0.0
        await self._free.acquire()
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
