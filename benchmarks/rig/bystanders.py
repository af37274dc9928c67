"""Games that go on beside what is measured, to show whether it disturbs them."""

import asyncio
import statistics
from random import Random

from benchmarks.rig.crowd import Board
from benchmarks.rig.hall import PROSODY, LocalHall

GAMES, MOVES_A_SECOND = 20, 100
PAUSE_SECONDS, QUIET_SECONDS = 0.5, 1


class Bystanders:
    """Games that go on at a steady pace, and the latencies of their moves."""

    def __init__(self) -> None:
        self.waits: list[float] = []

    async def play(self, board: Board, moves: list[str], random: Random) -> None:
        for move in moves:
            await asyncio.sleep(random.uniform(0, 2 * GAMES / MOVES_A_SECOND))
            self.waits.append(1000 * await board.move(move))

    async def watch(self, name: str, hall: LocalHall, seconds: float) -> list[float]:
        """Returns the milliseconds of each move that ends in the next so many seconds, and prints their figures."""
        first, before = len(self.waits), hall.seconds()
        await asyncio.sleep(seconds)
        waits, spent = self.waits[first:], hall.seconds() - before
        busy = ", ".join(f"{part} {spent[part] / seconds:.0%}" for part in (PROSODY, "arbiter", "web"))
        print(f"{name:>9}: median {statistics.median(waits):.2f} ms, longest {max(waits):.0f} ms; of a core: {busy}")
        return waits

    async def watch_quiet(self, hall: LocalHall) -> list[float]:
        await asyncio.sleep(PAUSE_SECONDS)
        return await self.watch("quiet", hall, QUIET_SECONDS)
