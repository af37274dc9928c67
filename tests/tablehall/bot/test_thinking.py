"""Who thinks next, and for how long, when a process plays many tables."""

import asyncio

import pytest

from tablehall import State
from tablehall.bot.thinking import ThinkingQueue


class House:
    """Each turn takes a second. `served` has the opponent and the effort of each, in order."""

    def __init__(self):
        self.now, self.served, self.tasks = 0, [], []
        self._queue, self._done = ThinkingQueue(["house"], lambda: self.now), asyncio.Semaphore(0)

    async def is_asked_by(self, *opponents):
        self.tasks += [asyncio.create_task(self._think(opponent)) for opponent in opponents]
        await self._settle()

    async def finishes(self, turns):
        for _ in range(turns):
            self._done.release()
            await self._settle()

    async def _think(self, opponent):
        state = State("t", "t@hall", "", "chess", 1, "playing", 0, (0,), {"players": ["house", opponent]})
        async with self._queue.turn(state) as effort:
            self.served.append((opponent, effort))
            await self._done.acquire()
            self.now += 1

    async def _settle(self):
        for _ in range(5):
            await asyncio.sleep(0)

    @property
    def order(self):
        return " ".join(opponent for opponent, _ in self.served)


@pytest.fixture
async def house():
    yield (house := House())
    for task in house.tasks:
        task.cancel()
    await asyncio.gather(*house.tasks, return_exceptions=True)


async def test_a_newcomer_goes_before_the_other_games_of_those_who_have_had_a_turn(house):
    await house.is_asked_by(*["ana"] * 5, *["ben"] * 5)
    await house.finishes(1)
    await house.is_asked_by("cat")
    assert house.order == "ana ben"
    await house.finishes(3)
    assert house.order == "ana ben cat ana ben"


async def test_someone_who_comes_late_cannot_claim_all_that_others_have_had(house):
    await house.is_asked_by(*["ana"] * 9)
    await house.finishes(3)
    await house.is_asked_by(*["ben"] * 5)
    await house.finishes(4)
    assert house.order == "ana ana ana ana ben ana ben ana"


async def test_the_effort_falls_with_the_tables_that_wait_and_is_whole_again_afterwards(house):
    await house.is_asked_by("ana", "ana", "ben", "cat")
    await house.finishes(4)
    await house.is_asked_by("ben")
    assert (house.served[1], house.served[-1]) == (("ben", 1 / 3), ("ben", 1))


async def test_a_table_that_stops_waiting_or_thinking_holds_nobody_up(house):
    await house.is_asked_by("ana", "ben", "cat")
    house.tasks[1].cancel()
    house.tasks[0].cancel()
    await house.is_asked_by()
    assert house.order == "ana cat"
