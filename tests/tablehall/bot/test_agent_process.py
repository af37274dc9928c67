"""An author's agents in their own process."""

import asyncio
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from tablehall.bot import agent_process
from tablehall.bot.agent_process import AgentProcesses
from tablehall.bot.seat_agent import SeatAgent
from tests.tablehall.bot.wayward import Homely

WAYWARD = f"{Path(__file__).with_name('wayward.py')}:Wayward"
HOMELY = WAYWARD.replace(":Wayward", ":Homely")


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


async def test_an_advantage_that_is_no_number_is_ignored():
    agent = SeatAgent(Homely, "t1")
    assert (await agent.think([{}], None, 20, acts=True), agent.advantage) == ("e2e4", None)


@pytest.mark.slow
async def test_an_agent_that_is_still_thinking_gets_its_time_at_exit(tmp_path):
    with closing(AgentProcesses(HOMELY, ["chess"])) as processes:
        agent = SeatAgent(partial(processes.agent_for, "chess"), "t1")
        assert await agent.think([{}], None, 20, acts=True) == "e2e4"
        with pytest.raises(TimeoutError):
            await agent.think([{"save": str(tmp_path / "saved")}], None, 0.5, acts=True)
    agent.release()
    assert (tmp_path / "saved").read_text() == "model"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux ends a frozen worker.")
async def test_a_worker_reads_the_bots_input_and_dies_with_it_even_if_frozen():
    code = f"""if True:
        from tablehall.bot.agent_process import AgentProcesses
        agent = AgentProcesses({HOMELY!r}, ["chess"]).agent_for("chess")
        print(agent.act(dict(ask=True)), flush=True)
        agent.act(dict(freeze=True))"""
    pipe = asyncio.subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", code, stdin=pipe, stdout=pipe)
    bot.stdin.write(b"g1f3\n")
    assert await bot.stdout.readline() == b"g1f3\n"
    worker = psutil.Process(int(await bot.stdout.readline()))
    bot.kill()
    try:
        assert await asyncio.wait_for(bot.stdout.read(), 20) == b""  # The worker holds the pipe open while it lives.
    finally:
        with suppress(psutil.NoSuchProcess):
            worker.kill()
        await bot.communicate()
