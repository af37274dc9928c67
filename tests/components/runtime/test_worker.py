"""The worker's process: its priority, its queue, and each way in which it ends."""

import asyncio
import os
import signal
import sys
import threading
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from sqlalchemy import text

from components.runtime import worker as module
from components.runtime.worker import Busy, JobLost, Worker
from components.runtime.worker_process import NICENESS
from tests.deploy.running import alive, eventually

pytestmark = pytest.mark.as_shipped

DATABASE = SimpleNamespace(url="sqlite://")


def identify(connection):
    return os.getpid()


def die(connection):
    os._exit(1)


def query(connection, sql):
    return connection.scalar(text(sql))


def read_file(connection, path):
    return path.read_text()


def make_file(connection, path):
    path.touch()


async def ends(process):
    await asyncio.to_thread(eventually, lambda: not alive(process))


@pytest.fixture
async def worker():
    with closing(Worker(DATABASE, most_jobs=2)) as worker:
        yield worker


@pytest.fixture
def pipe(tmp_path):
    """A file that holds up the job which reads it, until it is written."""
    os.mkfifo(path := tmp_path / "pipe")
    return path


async def started(work):
    task = asyncio.create_task(work)
    await asyncio.sleep(0)
    return task


async def test_jobs_run_in_one_other_process_of_lower_priority(worker):
    pid = await worker.run(identify)
    assert pid == await worker.run(identify) != os.getpid()
    assert psutil.Process(pid).nice() == min(19, psutil.Process().nice() + NICENESS)


async def test_a_killed_process_is_replaced_and_a_job_that_kills_it_fails_alone(worker):
    os.kill(pid := await worker.run(identify), signal.SIGKILL)
    assert await worker.run(identify) != pid
    fatal, next_one = await asyncio.gather(
        worker.run(die), worker.run(partial(query, sql="SELECT 7")), return_exceptions=True
    )
    assert (type(fatal), next_one) == (JobLost, 7)


async def test_a_failed_query_is_a_lost_job(worker):
    with pytest.raises(JobLost, match="no such table"):
        await worker.run(partial(query, sql="SELECT * FROM nowhere"))


async def test_a_full_queue_refuses_new_work_and_a_cancelled_job_is_never_done(worker, pipe, tmp_path):
    held = await started(worker.run(partial(read_file, path=pipe)))
    given_up = await started(worker.run(partial(make_file, path=tmp_path / "made")))
    with pytest.raises(Busy):
        await worker.run(identify)
    continued = await started(worker.run(identify, continues=True))
    given_up.cancel()
    await asyncio.to_thread(pipe.write_text, "go")
    assert (await held, psutil.pid_exists(await continued), (tmp_path / "made").exists()) == ("go", True, False)


async def test_a_job_is_refused_when_its_patience_ends(pipe):
    with closing(Worker(DATABASE, most_jobs=2, patience=0.01)) as worker:
        held = await started(worker.run(partial(read_file, path=pipe)))
        with pytest.raises(Busy):
            await worker.run(identify)
        await asyncio.to_thread(pipe.write_text, "go")
        assert await held == "go"


async def test_an_idle_process_ends_and_the_next_job_starts_another(worker, monkeypatch):
    process = psutil.Process(await worker.run(identify))
    monkeypatch.setattr(module, "IDLE_SECONDS", 0)
    await worker.run(identify)
    await ends(process)
    assert await worker.run(identify) != process.pid


async def test_a_team_shares_an_idle_process_but_not_one_that_a_caller_has_left_busy(worker, pipe):
    with closing(Worker(DATABASE, most_jobs=2, team=[worker])) as mate:
        assert await worker.run(identify) == await mate.run(identify)
        mate.close()
        pid = await worker.run(identify)
        held = await started(worker.run(partial(read_file, path=pipe)))
        with await asyncio.to_thread(pipe.open, "w"):
            held.cancel()
            await asyncio.wait([held])
            assert await mate.run(identify) != pid


async def test_the_process_ends_when_its_parent_is_killed():
    program = (
        f"import asyncio, sys; from {__name__} import DATABASE, Worker, identify; "
        "worker = Worker(DATABASE, most_jobs=1); print(asyncio.run(worker.run(identify)), flush=True); sys.stdin.read()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", program, cwd=Path(__file__).parents[3], **pipes)
    process = psutil.Process(int(await parent.stdout.readline()))
    assert alive(process)
    parent.kill()
    await parent.communicate()
    await ends(process)


def test_nothing_of_a_closed_worker_is_left_for_the_interpreters_exit_to_race_with():
    async def work():
        with closing(Worker(DATABASE, most_jobs=1)) as worker:
            return await worker.run(identify)

    before = set(threading.enumerate())
    pid = asyncio.run(work())
    assert (set(threading.enumerate()) - before, psutil.pid_exists(pid)) == (set(), False)
