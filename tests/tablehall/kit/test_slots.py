"""A slow hall slows the swarm down, and a broken one does not."""

import asyncio
from contextlib import suppress
from functools import partial

import pytest

from tablehall import Failure
from tablehall._kit.coordination import WorkerBots
from tablehall._kit.slots import LONGEST_REST_SECONDS, SLOTS, LastAnswer, Slots
from tablehall._kit.swarm_bot import PATIENCE_SECONDS
from tests.tablehall.kit.fake_hall import new_bot, refuse


@pytest.mark.parametrize(
    ("answer_seconds", "paced", "fails", "next_starts"),
    [(0.25, True, False, 1), (3, True, False, 11), (50, True, False, 65), (3, False, False, 3), (50, True, True, 50)],
)
async def test_the_next_bot_starts_later_the_slower_the_answer(fast_forward, answer_seconds, paced, fails, next_starts):
    slots, starts = Slots(LastAnswer()), []

    async def arrive():
        with suppress(Failure):
            async with slots.slot(PATIENCE_SECONDS, paced=paced):
                starts.append(fast_forward.time())
                await asyncio.sleep(answer_seconds)
                if fails:
                    raise Failure("No answer.")
        return fast_forward.time()

    *first, _ = await asyncio.gather(*(arrive() for _ in range(SLOTS + 1)))
    assert starts == [0] * SLOTS + [next_starts]
    assert set(first) == {answer_seconds}
    assert slots.has_held_back is (next_starts > max(1, answer_seconds))


async def test_a_slow_answer_that_leaves_slots_free_is_not_reported(fast_forward):
    slots = Slots(LastAnswer())
    async with slots.slot(PATIENCE_SECONDS, paced=True):
        await asyncio.sleep(10)
    assert not slots.has_held_back


async def log_in_together(count, answer):
    """Logs in the bots of one worker, for each of which the hall awaits `answer(number)`. Returns their failures."""
    worker, bots = WorkerBots(count), [new_bot() for _ in range(count)]
    for number, bot in enumerate(bots):
        bot.worker, bot.client.await_arbiter = worker, partial(answer, number)
    return await asyncio.gather(*(bot.do("I am logged in") for bot in bots), return_exceptions=True)


async def time_out():
    await asyncio.sleep(PATIENCE_SECONDS + 1)
    refuse("unavailable")


async def test_a_hall_that_hangs_fails_all_who_are_in_line_together(fast_forward):
    failures = await log_in_together(6 * SLOTS, lambda number: asyncio.sleep(5) if number < SLOTS else time_out())
    assert failures[:SLOTS] == [None] * SLOTS
    assert all("The hall does not answer" in str(failure) for failure in failures[SLOTS : 3 * SLOTS])
    assert all("answered no bot for 75 s" in str(failure) for failure in failures[3 * SLOTS :])
    assert fast_forward.time() == 5 + 2 * (PATIENCE_SECONDS + 1)


async def test_a_hall_that_answers_a_few_keeps_its_line(fast_forward):
    failures = await log_in_together(6 * SLOTS, lambda number: time_out() if number % 10 else asyncio.sleep(40))
    assert failures[::10] == [None] * (6 * SLOTS // 10)
    assert not any("answered no bot" in str(failure) for failure in failures)
    assert fast_forward.time() > 5 * PATIENCE_SECONDS


async def test_resting_slots_do_not_pass_for_a_hung_hall(fast_forward):
    slots = Slots(last_answer := LastAnswer())

    async def arrive():
        async with slots.slot(patience=6, paced=True):
            await asyncio.sleep(5)
            last_answer.note()

    await asyncio.gather(*(arrive() for _ in range(2 * SLOTS + 1)))
    assert fast_forward.time() == 3 * 5 + 2 * LONGEST_REST_SECONDS
