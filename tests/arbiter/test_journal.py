"""When the journal commits."""

import asyncio
from types import SimpleNamespace

import pytest

from arbiter.journal import MOST_REST_SECONDS, RUSH_CALLS, Journal


@pytest.fixture
async def desk(monkeypatch):
    """A journal whose commits end, and whose rests are over, when the test says so."""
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

    journal = Journal(SimpleNamespace(run=run), lambda: (print, {}), desk.sent.append, print)
    monkeypatch.setattr(loop, "call_later", lambda *rest: desk.rests.append(rest))
    desk.call, desk.commit = call, commit
    return desk


async def test_in_a_quiet_hall_one_commit_follows_another_at_once(desk):
    await desk.call(*range(RUSH_CALLS - 1))
    await desk.call("next")
    await desk.commit()
    assert (len(desk.commits), desk.rests) == (2, [])


async def test_after_a_rush_calls_gather_for_a_short_while_and_are_answered_only_after_their_commit(desk):
    await desk.call(*range(1000))
    await desk.call("during")
    await desk.commit()
    await desk.call("after")
    ((seconds, go_on),) = desk.rests
    assert (seconds, len(desk.commits), len(desk.sent)) == (MOST_REST_SECONDS, 1, 1000)
    go_on()
    assert (len(desk.commits), len(desk.sent)) == (2, 1000)
    await desk.commit()
    assert desk.sent[1000:] == ["during", "after"]
    await desk.call("later")
    assert len(desk.commits) == 3
