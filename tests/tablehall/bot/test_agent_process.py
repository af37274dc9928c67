"""An author's agents in their own process."""

import asyncio
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from tablehall.bot import agent_process
from tablehall.bot.agent_process import AgentProcesses
from tablehall.bot.seat_agent import SeatAgent

WAYWARD = f"{Path(__file__).with_name('wayward.py')}:Wayward"


@pytest.fixture
def table():
    with closing(AgentProcesses(WAYWARD, ["chess"])) as processes:
        assert processes.check() == {"chess": True}
        yield lambda: SeatAgent(partial(processes.agent_for, "chess"), "t1")


async def count(agent):
    return tuple(map(int, (await agent.think([{}], None, 20, acts=True)).split()))


async def hang(agent, how):
    with pytest.raises(TimeoutError):
        await agent.think([{"do": how}], None, 0.3, acts=True)
    agent.release(is_hung=True)


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():  # noqa: ASYNC110 - it happens in another thread
            await asyncio.sleep(0.02)


async def test_tables_share_a_modules_data_through_an_exception_and_a_spin(table, caplog):
    pid, _ = await count(first := table())
    assert (first.advantage, first.take_talk()) == (-3, ["Oops."])
    assert await first.think([{"do": "fail"}], None, 20, acts=True) is None
    assert "return 1 / 0" in caplog.text
    await hang(first, "spin")
    await until(lambda: "> spin (wayward.py, line" in caplog.text)
    assert await count(table()) == (pid, 2)


@pytest.mark.slow
async def test_after_a_hang_that_cannot_be_stopped_the_others_play_on_and_new_tables_are_apart(table, caplog):
    pid, _ = await count(other := table())
    await hang(table(), "sleep")
    await until(lambda: "was in" in caplog.text)
    assert await count(other) == (pid, 2)
    assert (await count(table()))[0] != pid
    other.release()
    await until(lambda: not psutil.pid_exists(pid))


@pytest.mark.slow
async def test_a_table_that_is_held_up_by_native_code_moves_to_its_own_process(table, monkeypatch):
    monkeypatch.setattr(agent_process, "FROZEN_SECONDS", 1.5)
    pid, _ = await count(other := table())
    await hang(table(), "freeze")
    assert (await count(other))[0] != pid
    assert not psutil.pid_exists(pid)


@pytest.mark.slow
async def test_a_crash_is_logged_and_the_next_turn_has_a_new_process(table, caplog):
    assert await (agent := table()).think([{"do": "crash"}], None, 20, acts=True) is None
    assert "with status 7" in caplog.text
    assert (await count(agent))[1] == 1
