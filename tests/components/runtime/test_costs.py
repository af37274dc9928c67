"""What counts towards a request's cost, by clocks that only the tests advance."""

import asyncio
from collections import Counter
from threading import get_ident

import pytest

from components.runtime import costs
from components.runtime.costs import Cost, Measured, add_seconds, counted


@pytest.fixture
def spend(monkeypatch):
    """Advances the calling thread's clock."""
    clocks = Counter()
    for name in ("thread_time", "perf_counter"):
        monkeypatch.setattr(costs, name, lambda: clocks[get_ident()])

    def spend(seconds):
        clocks[get_ident()] += seconds

    return spend


async def test_a_request_pays_for_its_steps_queries_and_jobs_and_not_for_what_runs_meanwhile(spend):
    cost, ends = Cost(), []

    def other_request():
        spend(100)
        add_seconds(100)

    async def request():
        spend(1)
        await asyncio.sleep(0)
        await asyncio.to_thread(counted(spend), 2)
        add_seconds(4)
        spend(8)
        return "answer"

    asyncio.get_running_loop().call_soon(other_request)
    assert await Measured(request(), cost, lambda: ends.append((cost.on_loop, cost.elsewhere))) == "answer"
    assert ends == [(9, 6)]


async def test_a_request_that_is_cancelled_ends_once(spend):
    cost, ends = Cost(), []

    async def request():
        spend(1)
        await asyncio.Future()

    task = asyncio.create_task(Measured(request(), cost, lambda: ends.append(cost.on_loop)))
    await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert ends == [1]
