"""A process that `up` keeps running, and that cannot outlive it.

Each child shares a process group with a guard: a shell that waits for the end of a pipe from `up`, and then kills
the group. The system closes that pipe however `up` ends, even by SIGKILL. A group of its own also keeps Ctrl-C from
reaching a child, so `up` can stop them in order.
"""

import asyncio
import logging
import os
import signal
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections.abc import Callable
from contextlib import suppress

log = logging.getLogger(__name__)

GUARD = ("/bin/sh", "-c", "read -r _; kill -s KILL 0")
GRACE_SECONDS = 5
SHORTEST_PAUSE, LONGEST_PAUSE = 0.1, 30.0


def next_pause(pause: float, lived: float) -> float:
    """The seconds to wait before a restart. The last `pause` doubles, unless the child has `lived` for long."""
    return SHORTEST_PAUSE if lived > LONGEST_PAUSE else min(max(2 * pause, SHORTEST_PAUSE), LONGEST_PAUSE)


class Child:
    """Runs a command, logs its output, and starts it again whenever it exits."""

    def __init__(self, name: str, command: list[str], on_death: Callable[[str], None]) -> None:
        """Starts the command. Each time that it exits, `on_death` is called with one line that says why."""
        self.name, self._command, self._on_death = name, command, on_death
        self._last_line = ""
        self._process: Process | None = None
        self._task = asyncio.create_task(self._keep_running())

    def signal(self, number: int) -> None:
        """Sends the process a signal, if it is running."""
        if self._process:
            _signal(self._process, number)

    async def stop(self) -> None:
        """Ends the process with SIGTERM, or with SIGKILL after `GRACE_SECONDS`, and waits for it."""
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task

    async def _keep_running(self) -> None:
        pause = 0.0
        while True:
            born = time.monotonic()
            try:
                status = await self._run_once()
                cause = f"signal {-status}" if status < 0 else self._last_line or f"exit status {status}"
            except OSError as error:
                cause = str(error)
            self._on_death(f"{self.name} stopped: {cause.removeprefix('tablehall: ').rstrip('.')}.")
            await asyncio.sleep(pause := next_pause(pause, time.monotonic() - born))

    async def _run_once(self) -> int:
        """Runs the command and its guard until either exits. Ends the other, and returns the command's status."""
        self._last_line = ""
        guard = await asyncio.create_subprocess_exec(*GUARD, stdin=PIPE, stdout=DEVNULL, process_group=0)
        assert guard.stdin
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *self._command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, process_group=guard.pid
            )
            listener = asyncio.create_task(self._log_output(process))
            try:  # A child that has lost its guard is restarted with a new one.
                await asyncio.wait([listener, asyncio.create_task(guard.wait())], return_when=asyncio.FIRST_COMPLETED)
            finally:
                _signal(process, signal.SIGTERM)
                await asyncio.wait([listener], timeout=GRACE_SECONDS)
                _signal(process, signal.SIGKILL)
                status = await process.wait()
            return status
        finally:
            guard.stdin.close()
            await guard.wait()

    async def _log_output(self, process: Process) -> None:
        """Logs what the child writes, until it has exited."""
        assert process.stdout
        while not process.stdout.at_eof():
            with suppress(ValueError):  # A line that is longer than the reader's buffer is dropped.
                if line := (await process.stdout.readline()).decode(errors="replace").rstrip():
                    self._last_line = line
                    log.info("%s", line)
        await process.wait()


def _signal(process: Process, number: int) -> None:
    """Signals a process. `Process.send_signal` may reap it behind asyncio's back, which loses its exit status."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.kill(process.pid, number)


def tablehall(*words: str) -> list[str]:
    """A `tablehall` command in this installation."""
    return python("tablehall", *words)


def python(module: str, *words: str) -> list[str]:
    """The command that runs a module of this installation. With -P, nothing is imported from the current folder."""
    return [sys.executable, "-P", "-m", module, *words]
