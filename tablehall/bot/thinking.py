"""Shares a process's thinking between its opponents, so that nobody can keep the others waiting by playing a lot."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic

from tablehall.wire.protocol import State


@dataclass(slots=True)
class _Opponent:
    had: float
    """The seconds of thinking that they have had, counted on from where the others stood when they came."""
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class ThinkingQueue:
    """Lets one agent think at a time, and then serves the opponent who has had the least.

    A second thinker would gain nothing in Python, and in a UCI engine it would need another process.

    This is start-time fair queueing: someone who arrives, or has been idle, counts as level with whoever was served
    last. So they wait for at most one turn of each other opponent, and cannot save up a claim.
    """

    def __init__(self, own_accounts: Collection[str], clock: Callable[[], float] = monotonic) -> None:
        """`own_accounts` are those that share the queue. A table counts as that of the first other player there."""
        self._own_accounts, self._clock = own_accounts, clock
        self._opponents: dict[str, _Opponent] = {}
        self._busy = False
        self._level = self._began = 0.0

    @asynccontextmanager
    async def turn(self, state: State) -> AsyncIterator[float]:
        """Waits for a table's turn to think, and gives the share of its usual time that the agent should take."""
        name = next((jid for jid in state.view.get("players", ()) if jid and jid not in self._own_accounts), "")
        opponent = self._opponents.setdefault(name, _Opponent(self._level))
        opponent.waiting.append(granted := asyncio.get_running_loop().create_future())
        if not self._busy:
            self._serve_next()
        try:
            await granted
            yield 1 / sum(max(1, len(one.waiting) + (one is opponent)) for one in self._opponents.values())
        finally:
            if not granted.cancelled():
                opponent.had += self._clock() - self._began
                self._serve_next()

    def _serve_next(self) -> None:
        while waiting := [one for one in self._opponents.values() if one.waiting]:
            opponent = min(waiting, key=lambda one: one.had)
            if not (granted := opponent.waiting.popleft()).cancelled():
                self._busy, self._level, self._began = True, opponent.had, self._clock()
                self._opponents = {
                    name: one
                    for name, one in self._opponents.items()
                    if one is opponent or one.waiting or one.had > self._level
                }
                granted.set_result(None)
                return
        self._busy = False
        self._opponents.clear()
