"""A private copy of this machine, in which a test may do as root does.

Its files are an overlay whose changes live in memory, its only network is loopback, and its processes end with it.
"""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.lab.programs import missing, require

HERE = Path(__file__).parent
CLONE = HERE.parents[2]
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
NO_OVERLAY = 77  # The exit status of boot.sh when the kernel refuses the overlay.


class Machine:
    """Lasts for a `with` block. `tablehall` is installed in /opt/tablehall, and `systemctl` is a stand-in."""

    def __init__(self, folder):
        self._folder = folder
        self.environment = {"PATH": PATH, "HOME": "/root", "LANG": "C.UTF-8"}

    def __enter__(self):
        namespaces = [require("unshare"), "--mount", "--net", "--pid", "--fork", "--kill-child"]
        if os.geteuid() or subprocess.run([*namespaces, "true"], capture_output=True).returncode:
            pytest.skip("a private machine needs root, and the right to make namespaces")
        reachable = sorted({CLONE, Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()})  # Outer ones first.
        self._first = subprocess.Popen(
            [*namespaces, "sh", HERE / "boot.sh", self._folder, sys.executable, CLONE, *reachable],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.environment,
            text=True,
        )
        if self._first.stdout.readline() != "up\n":
            self.__exit__()
            if self._first.returncode == NO_OVERLAY:
                missing("a kernel that lets root make an overlay of /")
            pytest.fail(f"boot.sh ended with {self._first.returncode}; its reason is in the captured stderr")
        [self._init] = psutil.Process(self._first.pid).children()
        return self

    def __exit__(self, *_):
        self._first.communicate(timeout=30)  # Its first process ends with its input, and all others with it.

    def attempt(self, script):
        """Runs shell commands as root in the clone, up to the first that fails."""
        enter = [require("nsenter"), f"--target={self._init.pid}", "--mount", "--net", "--pid", "--root", "--wd"]
        return subprocess.run(
            [*enter, "sh", "-ec", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=self.environment,
            text=True,
            timeout=150,
        )

    def run(self, script):
        """As `attempt`, for commands that must succeed. Returns their output."""
        done = self.attempt(script)
        assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
        return done.stdout
