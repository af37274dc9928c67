"""A slow hall slows the swarm's arrivals down, and a broken one does not."""

import asyncio
from contextlib import suppress

import pytest

from tablehall import Failure
from tablehall._kit.arrivals import ARRIVALS_AT_ONCE, Arrivals


@pytest.mark.parametrize(
    ("answer_seconds", "paced", "fails", "next_starts"),
    [(1, True, False, 1), (3, True, False, 9), (50, True, False, 65), (3, False, False, 3), (50, True, True, 50)],
)
async def test_the_next_bot_starts_later_the_slower_the_answer(fast_forward, answer_seconds, paced, fails, next_starts):
    arrivals, starts = Arrivals(), []

    async def arrive():
        with suppress(Failure):
            async with arrivals.slot(paced=paced):
                starts.append(fast_forward.time())
                await asyncio.sleep(answer_seconds)
                if fails:
                    raise Failure("No answer.")
        return fast_forward.time()

    *first, _ = await asyncio.gather(*(arrive() for _ in range(ARRIVALS_AT_ONCE + 1)))
    assert starts == [0] * ARRIVALS_AT_ONCE + [next_starts]
    assert set(first) == {answer_seconds}
    assert arrivals.has_paced is (next_starts > answer_seconds)


async def test_a_slow_answer_that_leaves_slots_free_is_not_reported(fast_forward):
    arrivals = Arrivals()
    async with arrivals.slot(paced=True):
        await asyncio.sleep(10)
    assert not arrivals.has_paced
