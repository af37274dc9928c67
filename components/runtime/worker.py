"""A process of low priority that reads the database and renders records and pictures, so that no move waits for them.

A thread would not do, because Python code in it holds the interpreter's lock, which the event loop needs.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from components.runtime.costs import add_seconds
from components.runtime.db.database import Database, describe
from components.runtime.worker_process import Died, WorkerProcess

IDLE_SECONDS = 20
T = TypeVar("T")


class Busy(Exception):
    """The worker has too many jobs waiting to take another."""


class JobLost(Exception):
    """A job could not be done, because the database failed or the process died twice at it."""


class Worker:
    """Does jobs one at a time, in the order in which they came.

    Its process starts with the first job, and ends after `IDLE_SECONDS` without one, or when this process ends.
    """

    def __init__(
        self,
        database: Database | None,
        *,
        most_jobs: int,
        patience: float | None = None,
        team: Sequence["Worker"] = (),
    ) -> None:
        """A job is refused if there are `most_jobs` already, or if it has waited `patience` seconds for its turn.

        It takes over the process of an idle worker in its `team` before it starts one. So a team has no more processes
        than it has had work for at once, and still no worker waits for another.

        With no `database`, its jobs are given None for a connection, and an outage of the database cannot fail them.
        """
        self._team = team
        self._last_job: Future[Any] | None = None
        self._database, self._most_jobs, self._patience = database, most_jobs, patience
        self._jobs, self._turn = 0, asyncio.Lock()
        self._process: WorkerProcess | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[Connection], T], *, continues: bool = False) -> T:
        """Returns what `job` returns in the process, or raises what it raises, `Busy` or `JobLost`.

        The job must be picklable, and must only read, since it is done again if the process dies. One that `continues`
        work that has been taken on is let into a full queue. Cancelling the caller takes its job out of the queue.
        """
        if self._jobs >= self._most_jobs and not continues:
            raise Busy
        self._jobs += 1
        try:
            await self._wait_for_turn()
            try:
                return await self._run_in_process(job)
            finally:
                self._turn.release()
        finally:
            self._jobs -= 1

    def close(self) -> None:
        """Lets the process end, once it has done the job in hand. A later job starts another.

        A thread of the event loop waits for that, so the loop does not end before the process has.
        """
        if self._idle:
            self._idle.cancel()
        if self._process:
            asyncio.get_running_loop().run_in_executor(None, self._process.shutdown)
        self._process = self._idle = None

    async def _wait_for_turn(self) -> None:
        try:
            async with asyncio.timeout(self._patience):
                await self._turn.acquire()
        except TimeoutError:
            raise Busy from None

    async def _run_in_process(self, job: Callable[[Connection], T]) -> T:
        loop, url = asyncio.get_running_loop(), self._database.url if self._database else None
        if self._idle:
            self._idle.cancel()
        try:
            for _ in range(2):
                self._process = self._process or self._find_process()
                try:
                    self._last_job = submitted = self._process.submit(url, job)
                    result, seconds = await asyncio.wrap_future(submitted)
                except Died:
                    self.close()
                except SQLAlchemyError as error:
                    raise JobLost(describe(error)) from None
                else:
                    add_seconds(seconds)
                    return result
            raise JobLost("the worker's process died")
        finally:
            self._idle = loop.call_later(IDLE_SECONDS, self.close)

    def _find_process(self) -> WorkerProcess:
        for other in self._team:
            # A job whose caller has left still keeps the process busy.
            if (process := other._process) and not other._jobs and other._last_job and other._last_job.done():
                other._process = None
                return process
        return WorkerProcess()
