"""Both ends of the pipes to a `Worker`'s process, which is this module run as a program.

A pool of `multiprocessing` would do the same, but its resource tracker is a second process of 13 MB that never ends.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine

from components.runtime.db.database import connect

NICENESS = 10  # On a core that is full, it still gets a tenth.
T = TypeVar("T")


class Died(Exception):
    """The process has ended before it answered."""


class WorkerProcess:
    """A process that does jobs in turn. It ends with its input, which the system closes however this process ends."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, url: str | None, job: Callable[[Connection], T]) -> Future[tuple[T, float]]:
        """The job's result and the processor time that it took, or else its exception, or `Died`."""
        return self._thread.submit(self._call, url, job)

    def shutdown(self) -> None:
        """Waits for the job in hand, and then for the end of the process."""
        self._thread.shutdown(cancel_futures=True)
        if self._process:
            with suppress(BrokenPipeError):  # It has died, and a request is still in the buffer.
                self._process.communicate()
            self._process.wait()

    def _call(self, url: str | None, job: Callable[[Connection], T]) -> tuple[T, float]:
        self._process = process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert process.stdin
        assert process.stdout
        request = pickle.dumps((url, job))
        try:
            process.stdin.write(request)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise Died from None
        outcome: tuple[T, float] | Exception = pickle.loads(answer)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


@cache
def _engine(url: str) -> Engine:
    return connect(url)


@cache
def _lower_priority_once() -> None:
    with suppress(PermissionError):
        os.nice(NICENESS)


def _do(url: str | None, job: Callable[[Connection | None], Any]) -> bytes:
    """The job's outcome, pickled. It is pickled again for the pipe, so one that cannot be loaded spoils no other."""
    began = time.process_time()
    try:
        with _engine(url).connect() if url else nullcontext() as connection:
            return pickle.dumps((job(connection), time.process_time() - began))
    except Exception as error:
        return pickle.dumps(error)
    finally:
        _lower_priority_once()  # Not before the first job, whose imports would take many seconds on a busy machine.


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends this process in order.
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # What a game prints goes to the log, and not into the answers.
        while True:
            pickle.dump(_do(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _main()
