"""The swarm's main process: starts the workers, and ten times a second sends them orders and reads their status."""

import math
import multiprocessing
import os
import resource
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from typing import Self

from tablehall._failure import UsageError
from tablehall._kit.coordination import Orders, WorkerStatus, decide
from tablehall._kit.results import Ending, Fault, Results
from tablehall._kit.swarm.report import Report
from tablehall._kit.swarm.worker import Assignment, run_worker

BOTS_A_PROCESS = 2500
_ROUND_SECONDS = 0.1
_SPARE_FILES = 64
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def usual_processes(bots: int) -> int:
    """How many workers to start for this many bots.

    More than one for each core only take memory, so they are started only if the limit on open files calls for them.
    """
    _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
    room = bots if files == resource.RLIM_INFINITY else max(BOTS_A_PROCESS, files - 2 * _SPARE_FILES)
    return max(min(math.ceil(bots / BOTS_A_PROCESS), os.cpu_count() or 1), math.ceil(bots / room))


def allow_connections(count: int) -> None:
    """Raises the limit on open files, which workers inherit. If the system forbids that, raises a `UsageError`."""
    needed, (soft, hard) = count + _SPARE_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < needed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
        except (ValueError, OSError) as error:
            raise UsageError(
                f"{count} bots in a process need {needed} open files, and the system allows fewer. Use more "
                f'--processes, or raise the limit: "ulimit -n {needed}" as root, or "nofile" in '
                "/etc/security/limits.conf."
            ) from error


class _Worker:
    """The coordinator's handle on one worker process."""

    def __init__(self, assignment: Assignment) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=run_worker, args=(assignment, theirs))
        self._process.start()
        theirs.close()
        self._unended = set(assignment.logins)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pipe.close()
        self._process.join(5)
        self.kill()
        self._process.join()

    def kill(self) -> None:
        self._process.kill()

    def order(self, orders: Orders) -> None:
        try:
            self._pipe.send(orders)
        except OSError:
            self.kill()

    def read_status(self, *, stopping: bool) -> WorkerStatus:
        """The worker's answer to its last orders. If it has died, a status that ends all of its remaining bots."""
        try:
            status: WorkerStatus = self._pipe.recv()
        except (EOFError, OSError):
            message = "The process that ran this bot died. Check that the machine has enough memory."
            fault = None if stopping else Fault(message, None, "", message)
            endings = [Ending(bot, "failed" if fault else "interrupted", fault) for bot in self._unended]
            status = WorkerStatus(0, 0, 0, [], Results(endings=endings))
        self._unended -= {ending.bot for ending in status.results.endings}
        return status


def run_swarm(assignments: Sequence[Assignment], report: Report, show: Callable[[Report], None]) -> None:
    """Runs a worker for each assignment until every bot has ended, and fills in the report.

    A first SIGINT or SIGTERM has the bots leave their tables, and a second kills the workers.
    """
    workers: list[_Worker] = []

    def interrupt(*_: object) -> None:
        for worker in workers if report.interrupted else ():
            worker.kill()
        report.interrupted = True

    with _handling(interrupt), ExitStack() as running:
        with _signals_blocked():
            workers.extend(running.enter_context(_Worker(assignment)) for assignment in assignments)
        began, orders = time.monotonic(), Orders()
        while True:
            for worker in workers:
                worker.order(orders)
            statuses = [worker.read_status(stopping=report.interrupted) for worker in workers]
            report.add(statuses, time.monotonic() - began)
            show(report)
            if not any(status.running for status in statuses):
                return
            orders = decide(statuses, stop=report.interrupted)
            time.sleep(_ROUND_SECONDS)


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Blocks SIGINT and SIGTERM while the workers are started.

    Workers inherit the mask and keep it, so Ctrl-C reaches them only as an order, even while they start.
    """
    resource_tracker.ensure_running()  # Starting it would clear the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _handling(handler: Callable[..., None]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in _STOP_SIGNALS}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
