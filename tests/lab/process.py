"""A child process that a test can kill, pause and start again."""

import asyncio
import os
import signal
import subprocess

PATIENCE = 20  # Seconds. Only a failing test waits this long.


class Process:
    seconds_to_start = 90

    def __init__(self, log, *command):
        self.log, self._command = log, command
        self.environment = {}
        self._child = None

    def spawn(self, *arguments):
        assert not self.is_running, f"{self.log.stem} is running already"
        environment = os.environ | {name: str(value) for name, value in self.environment.items()}
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._child = subprocess.Popen(
                [*self._command, *arguments], cwd=self.log.parent, env=environment, **streams
            )

    @property
    def is_running(self):
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self):
        return self._child.pid

    def kill(self):
        """kill -9."""
        if self._child:
            self._child.kill()
            self._child.wait()
            self._child = None

    def pause(self):
        self._child.send_signal(signal.SIGSTOP)

    def resume(self):
        self._child.send_signal(signal.SIGCONT)

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        self._child.terminate()
        status = await asyncio.to_thread(self._child.wait, PATIENCE)
        self._child = None
        return status

    async def until(self, ready):
        """Waits until the coroutine function says that the process is ready."""
        async with asyncio.timeout(self.seconds_to_start):
            while not await ready():
                assert self.is_running, f"{self.log.stem} has exited:\n{self.log.read_text()}"
                await asyncio.sleep(0.05)

    async def listens(self, port):
        async def accepts():
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", port)
            except OSError:
                return False
            writer.close()
            return True

        await self.until(accepts)
