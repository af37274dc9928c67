"""A child is restarted, with back-off, and stopped however it behaves."""

import asyncio
import os
import signal

import psutil
import pytest

from deploy import child
from deploy.child import Child, next_pause
from tests.deploy.running import alive


async def pid_in(file):
    while not (file.exists() and (text := file.read_text()).endswith("\n")):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return int(text)


def test_the_pause_doubles_up_to_a_ceiling_and_a_long_life_resets_it():
    pauses = [0.0]
    for _ in range(11):
        pauses.append(next_pause(pauses[-1], lived=1))
    assert pauses[1:] == pytest.approx([0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 12.8, 25.6, 30, 30])
    assert next_pause(30, lived=3600) == 0.1


async def test_a_child_that_dies_is_started_again_and_its_last_line_is_reported():
    deaths = asyncio.Queue()
    web = Child("web", ["sh", "-c", "echo hello; echo 'tablehall: the port is in use.' >&2; exit 1"], deaths.put_nowait)
    assert [await deaths.get(), await deaths.get()] == ["web stopped: the port is in use."] * 2
    await web.stop()


async def test_a_program_that_is_missing_is_a_death_like_any_other():
    deaths = asyncio.Queue()
    ghost = Child("ghost", ["/nowhere/ghost"], deaths.put_nowait)
    assert "No such file" in await deaths.get()
    await ghost.stop()


async def test_a_child_that_ignores_the_request_to_stop_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "GRACE_SECONDS", 0.01)
    deaths = []
    mule = Child("mule", ["sh", "-c", 'trap "" TERM; echo $$ >"$0"; exec sleep 600', tmp_path / "pid"], deaths.append)
    process = psutil.Process(await pid_in(tmp_path / "pid"))
    await mule.stop()
    assert not alive(process)
    assert deaths == []


async def test_a_child_is_not_left_running_without_its_guard(tmp_path):
    deaths = asyncio.Queue()
    ward = Child("ward", ["sh", "-c", 'echo $$ >"$0"; exec sleep 600', tmp_path / "pid"], deaths.put_nowait)
    process = psutil.Process(await pid_in(tmp_path / "pid"))
    os.kill(os.getpgid(process.pid), signal.SIGKILL)
    await deaths.get()
    assert not alive(process)
    await ward.stop()
