"""`SharedReads`: lets a crowd that asks for the same thing cost about as much as one person."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

MOST_KEPT_SECONDS = 3
T = TypeVar("T")


@dataclass(frozen=True)
class _Read(Generic[T]):
    began: float
    task: asyncio.Task[T]


class SharedReads(Generic[T]):
    """Has at most one read under way for each key, and gives its answer to all who can use it."""

    def __init__(self, read: Callable[[str], Awaitable[T]], *, kept_for: float = 0) -> None:
        """An answer serves later callers for `kept_for` times as long as it took, up to `MOST_KEPT_SECONDS`.

        With 0 it is always current: a caller gets only a read that began after their call.
        """
        self._read, self._kept_for = read, kept_for
        self._latest: dict[str, _Read[T]] = {}

    async def get(self, key: str) -> T:
        """Returns the answer for a key, or raises what the read raised. A caller who leaves cancels no read."""
        asked = time.monotonic()
        while (latest := self._latest.get(key)) and not self._kept_for and latest.began < asked:
            await asyncio.wait([latest.task])
        if latest is None:
            latest = self._latest[key] = _Read(time.monotonic(), asyncio.create_task(self._run(key)))
            latest.task.add_done_callback(lambda task: task.cancelled() or task.exception())  # All may have left.
        return await asyncio.shield(latest.task)

    async def _run(self, key: str) -> T:
        began, kept = time.monotonic(), 0.0
        try:
            answer = await self._read(key)
            kept = min(MOST_KEPT_SECONDS, self._kept_for * (time.monotonic() - began))
            return answer
        finally:
            if kept:
                asyncio.get_running_loop().call_later(kept, self._latest.pop, key)
            else:
                del self._latest[key]
