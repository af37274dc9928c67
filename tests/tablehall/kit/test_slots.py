"""A slow hall slows the swarm down, and a broken one does not."""

import asyncio
from contextlib import suppress

import pytest

from tablehall import Failure
from tablehall._kit.slots import SLOTS, Slots


@pytest.mark.parametrize(
    ("answer_seconds", "paced", "fails", "next_starts"),
    [(0.25, True, False, 1), (3, True, False, 11), (50, True, False, 65), (3, False, False, 3), (50, True, True, 50)],
)
async def test_the_next_bot_starts_later_the_slower_the_answer(fast_forward, answer_seconds, paced, fails, next_starts):
    slots, starts = Slots(), []

    async def arrive():
        with suppress(Failure):
            async with slots.slot(paced=paced):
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
    slots = Slots()
    async with slots.slot(paced=True):
        await asyncio.sleep(10)
    assert not slots.has_held_back
