"""The tests' own cluster."""

import asyncio

from tests.arbiter.cluster.troupe import troupe


async def test_each_of_two_callers_waits_for_a_look_that_the_other_has_begun(tmp_path, monkeypatch):
    looks = []

    async def long_look():
        for _ in range(100):
            await asyncio.sleep(0)
        looks.append("done")

    async def looks_once_settled():
        await cluster.settle()
        return len(looks)

    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as cluster:
        monkeypatch.setattr(cluster.hall.failover, "look", long_look)
        cluster.hall.failover.hurry()
        assert await asyncio.gather(looks_once_settled(), looks_once_settled()) == [1, 1]
