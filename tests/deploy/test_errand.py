"""Work that `up` has done in a process of its own."""

import asyncio
import logging
import os

import psutil
import pytest

from deploy import errand
from tablehall import Failure, UsageError


async def test_the_result_comes_from_a_process_that_has_ended():
    pid = await errand.run("os:getpid")
    assert (pid != os.getpid(), psutil.pid_exists(pid)) == (True, False)


async def test_what_it_prints_is_logged(caplog):
    with caplog.at_level(logging.INFO):
        assert await errand.run("builtins:print", "half", "done") is None
    assert "half done" in caplog.messages


async def test_a_failure_keeps_its_kind_and_any_other_fault_becomes_one():
    with pytest.raises(UsageError):
        await errand.run("deploy.domain:read", "no domain")
    with pytest.raises(Failure, match="ValueError"):
        await errand.run("builtins:int", "one")


async def test_it_ends_with_a_caller_who_is_cancelled(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    before = set(psutil.Process().children())
    held = asyncio.create_task(errand.run("pathlib:Path.read_text", pipe))
    with await asyncio.to_thread(pipe.open, "w"):
        held.cancel()
        await asyncio.wait([held])
        assert set(psutil.Process().children()) <= before
