"""A process with all that it starts: measures their memory together, and ends them together."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil

# The shell reads until the arena's end of the pipe closes, which happens however the arena dies.
_GUARD = 'read nothing; kill -s KILL -- "-$0"'


class ProcessTree:
    """The process `pid` and its descendants. It must lead a process group, on a system that has them."""

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._members = {self._root}
        self._guard = None
        if hasattr(os, "killpg"):
            command, nowhere = ["/bin/sh", "-c", _GUARD, str(pid)], subprocess.DEVNULL
            self._guard = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
            )

    def look_for_children(self) -> None:
        """Notes the descendants, so that one is still known when it has left the group or lost its parent."""
        with suppress(psutil.Error):
            self._members = {one for one in self._members if one.is_running()} | {*self._root.children(recursive=True)}

    def megabytes(self) -> float:
        resident = 0
        for member in self._members:
            with suppress(psutil.Error):
                resident += member.memory_info().rss
        return resident / 2**20

    def kill(self) -> None:
        if self._guard:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._root.pid, signal.SIGKILL)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()

    def close(self) -> None:
        self.kill()
        if self._guard:
            self._guard.kill()
            self._guard.communicate()
