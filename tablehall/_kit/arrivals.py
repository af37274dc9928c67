"""Limits how fast the bots of one worker arrive at the hall, so that a slow hall slows the swarm down.

A server reads from each connection in turn, and a component has only one. If too many clients arrive at once, they
starve the hall's components, until joins that wait for the arbiter time out in rooms.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

ARRIVALS_AT_ONCE = 50
SLOW_SECONDS = 1.5
REST_A_SLOW_SECOND = 4
LONGEST_REST_SECONDS = 15


class Arrivals:
    """Slots for requests of one kind. A bot that finds none free waits, and none of its timeouts runs meanwhile."""

    def __init__(self) -> None:
        self.has_paced = False
        """Whether a slot has been kept closed while no other was free."""
        self._slots = asyncio.Semaphore(ARRIVALS_AT_ONCE)

    @asynccontextmanager
    async def slot(self, *, paced: bool = False) -> AsyncIterator[None]:
        """Holds a slot for the block. `paced` is for a bot that goes on loading the hall afterwards.

        A slow answer then keeps the slot closed for a while, so the slower the hall, the fewer bots start. The bot
        itself goes on at once. A failure frees the slot, so that a broken hall fails the others without delay.
        """
        loop, rest = asyncio.get_running_loop(), 0.0
        await self._slots.acquire()
        began = loop.time()
        try:
            yield
            if paced:
                rest = min((loop.time() - began - SLOW_SECONDS) * REST_A_SLOW_SECOND, LONGEST_REST_SECONDS)
        finally:
            if rest > 0:
                self.has_paced |= self._slots.locked()
                loop.call_later(rest, self._slots.release)
            else:
                self._slots.release()
