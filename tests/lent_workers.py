"""Workers' processes that outlive a test, because starting one costs more than most tests do.

A job still goes by pickle to another process, which shares nothing with the test. This module is also that program.
"""

import os
import subprocess
import sys
import threading
from functools import lru_cache

from components.runtime import worker_process
from components.runtime.db.database import connect
from components.runtime.worker_process import Died, WorkerProcess


class Lender:
    """Keeps the idle processes. They end with their input, so none outlives this process."""

    def __init__(self):
        self._idle, self._lock = [], threading.Lock()

    def take(self, environment):
        """A process that was started in this environment. A test that installs a game has another."""
        with self._lock:
            while self._idle:
                process, its_environment = self._idle.pop()
                if its_environment == environment and process.poll() is None:
                    return process
                process.communicate()
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)

    def give_back(self, process, environment):
        with self._lock:
            self._idle.append((process, environment))

    def close(self):
        with self._lock:
            while self._idle:
                self._idle.pop()[0].communicate()


class LentProcess(WorkerProcess):
    """Borrows a process for the length of each job."""

    def __init__(self, lender):
        super().__init__()
        self._lender = lender

    def _call(self, url, job):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTEST_CURRENT_TEST": ""}
        self._process = self._lender.take(environment)
        has_died = False
        try:
            return super()._call(url, job)
        except Died:
            has_died = True  # It is kept, for `shutdown` to wait for.
            raise
        finally:
            if not has_died:
                self._lender.give_back(self._process, environment)
                self._process = None


if __name__ == "__main__":
    worker_process.NICENESS = 0  # A test waits for each job.
    worker_process._engine = lru_cache(maxsize=1)(connect)  # Each test has a database of its own.
    worker_process._main()
