"""When the journal commits."""

import asyncio
from types import SimpleNamespace

import pytest

from arbiter.store.journal import Fence, Journal


@pytest.fixture
async def desk():
    """A journal whose commits end when the test says so."""
    loop = asyncio.get_running_loop()
    desk = SimpleNamespace(commits=[], sent=[], doubt=False)

    def run(_):
        desk.commits.append(loop.create_future())
        return desk.commits[-1]

    async def call(*names):
        for name in names:
            journal.write(print, {})
            journal.speak(name)
        await asyncio.sleep(0)

    async def commit():
        desk.commits[-1].set_result(None)
        await asyncio.sleep(0)

    fence = Fence(lambda: (print, {}), lambda: desk.doubt)
    journal = Journal(SimpleNamespace(run=run), fence, desk.sent.append, print)
    desk.call, desk.commit = call, commit
    return desk


async def test_one_commit_follows_another_at_once(desk):
    await desk.call("first")
    await desk.call("next")
    await desk.commit()
    assert (len(desk.commits), desk.sent) == (2, ["first"])


async def test_a_commit_that_outlasts_its_fence_is_spoken_of_after_the_next_however_slow_that_is(desk):
    desk.doubt = True
    await desk.call("first")
    await desk.call("next")
    await desk.commit()
    assert desk.sent == []
    await desk.commit()
    assert desk.sent == ["first", "next"]
