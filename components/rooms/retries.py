"""Retries work that is held back, with a task that exists only while some is left."""

import asyncio
from collections.abc import Callable, Coroutine, Sized
from dataclasses import dataclass
from typing import Any

Spawn = Callable[[Coroutine[Any, Any, None]], None]


@dataclass(eq=False)
class Retries:
    held: Sized
    """Its owner's collection of the work that waits."""
    attempt: Callable[[], None]
    seconds: float
    spawn: Spawn
    _is_running: bool = False

    def start_if_needed(self) -> None:
        """Has `attempt` called every so many seconds, until `held` is empty."""
        if self.held and not self._is_running:
            self._is_running = True
            self.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self.held:
                await asyncio.sleep(self.seconds)
                self.attempt()
        finally:
            self._is_running = False
