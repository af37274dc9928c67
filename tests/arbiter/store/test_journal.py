"""When the journal commits."""

import asyncio
from types import SimpleNamespace

import pytest

from arbiter.store.journal import MOST_REST_SECONDS, RUSH_CALLS, RUSH_COMMITS, Fence, Journal, ServerLink


@pytest.fixture
async def desk():
    """A journal whose commits end when the test says so."""
    loop = asyncio.get_running_loop()
    desk = SimpleNamespace(commits=[], rests=[], sent=[], doubt=False)

    def run(_):
        desk.commits.append(loop.create_future())
        return desk.commits[-1]

    async def call(*names):
        for name in names:
            journal.write(print, {})
            journal.speak(name)
            journal.if_lost(print)
        await asyncio.sleep(0)

    async def commit():
        desk.commits[-1].set_result(None)
        await asyncio.sleep(0)

    fence = Fence(lambda: (print, {}), lambda: desk.doubt)
    journal = Journal(SimpleNamespace(run=run), fence, ServerLink(desk.sent.append, desk.rests.append), print)
    desk.call, desk.commit = call, commit
    return desk


async def test_in_a_quiet_hall_one_commit_follows_another_at_once(desk):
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


@pytest.mark.parametrize(
    ("crowds", "rests"),
    [
        ([RUSH_CALLS - 1] * 10, []),
        ([1000, 1000, 1, 1000], []),
        ([RUSH_CALLS] * (RUSH_COMMITS - 1) + [10, 1000, 1], [0.01, MOST_REST_SECONDS]),
    ],
)
async def test_the_arbiter_rests_only_while_one_large_batch_follows_another(desk, crowds, rests):
    for crowd in crowds:
        await desk.call(*range(crowd))
        await desk.commit()
    assert (desk.rests, len(desk.sent)) == (rests, sum(crowds))
