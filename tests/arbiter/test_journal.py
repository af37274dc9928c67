"""When the journal commits."""

import asyncio
from types import SimpleNamespace

import pytest

from arbiter.journal import MOST_REST_SECONDS, RUSH_CALLS, Journal, Line


@pytest.fixture
async def desk():
    """A journal whose commits end when the test says so."""
    loop = asyncio.get_running_loop()
    desk = SimpleNamespace(commits=[], rests=[], sent=[])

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

    journal = Journal(SimpleNamespace(run=run), lambda: (print, {}), Line(desk.sent.append, desk.rests.append), print)
    desk.call, desk.commit = call, commit
    return desk


async def test_in_a_quiet_hall_one_commit_follows_another_at_once(desk):
    await desk.call(*range(RUSH_CALLS - 1))
    await desk.call("next")
    await desk.commit()
    assert (len(desk.commits), desk.rests) == (2, [])


async def test_in_a_rush_the_line_rests_for_a_short_while_and_no_commit_waits(desk):
    await desk.call(*range(1000))
    assert (desk.rests, len(desk.commits), desk.sent) == ([MOST_REST_SECONDS], 1, [])
    await desk.call("during")
    await desk.commit()
    assert (desk.rests, len(desk.commits), len(desk.sent)) == ([MOST_REST_SECONDS], 2, 1000)
