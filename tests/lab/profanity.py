"""Someone at Debian's Profanity, which runs in a tmux server of its own. The test has only the keys and the screen."""

import asyncio
import contextlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

import psutil

from tests.lab.process import PATIENCE
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD

_RETRY_SECONDS = 0.5
_ACCOUNTS = """
[player]
enabled=true
jid={jid}
resource=terminal
server={host}
port={port}
password={password}
tls.policy=disable
"""
_PREFERENCES = """
[ui]
vercheck=false
roster=false
occupants=false
inpblock=20
"""


class Profanity:
    def __init__(self, home, jid):
        self.bare, self.name = jid, jid.partition("@")[0]
        self._command = require("tmux"), "-u", "-f", os.devnull, "-S", home / "tmux"
        self._environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}

    def tmux(self, *words, check=True):
        run = subprocess.run([*self._command, *words], env=self._environment, capture_output=True, check=False)
        assert run.returncode == 0 or not check, run.stderr.decode()
        return run.stdout.decode()

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p")

    def types(self, line):
        self.tmux("send-keys", "-l", "--", line)
        self.tmux("send-keys", "Enter")

    async def encrypts_to(self, hall):
        """Makes keys, opens a chat under OMEMO, trusts the hall's key, and checks it against what the hall says."""
        self.types("/omemo gen")
        await self.reads("materials generated")
        self.types(f"/msg {hall}")
        self.types("/omemo start")
        shown = (await self._repeats("/omemo fingerprint", r"'s OMEMO fingerprint: ([\da-f-]{71})"))[1]
        self.types(f"/omemo trust {shown}")
        await self._repeats("fingerprint", shown.replace("-", " "))

    async def _repeats(self, line, pattern):
        """Types a line until the screen has a match. Profanity shows no sign when the keys that it asked for come."""
        for _ in range(round(PATIENCE / _RETRY_SECONDS)):
            self.types(line)
            with contextlib.suppress(TimeoutError):
                return await asyncio.wait_for(self.reads(pattern), _RETRY_SECONDS)
        return await self.reads(pattern)

    def marks(self, sender):
        """The marks before someone's messages on the screen: `~` if one was encrypted, and `-` if not."""
        return set(re.findall(rf"(?m)^[\d:]+ (\S) {re.escape(sender)}:", self.screen))

    async def reads(self, pattern):
        """Waits until the screen has a match, and returns it. A dot matches the end of a line too."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2 * PATIENCE):
                while not (found := re.search(pattern, self.screen, re.DOTALL)):  # noqa: ASYNC110 - a screen has no events
                    await asyncio.sleep(0.05)
                return found
        raise AssertionError(f"Profanity never showed {pattern!r}:\n{re.sub(chr(10) + '+', chr(10), self.screen)}")


@contextlib.asynccontextmanager
async def profanity(jid, server):
    program = require("profanity")
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be shorter than pytest's folders are.
        home, (host, port) = Path(folder), server
        for name, text in (
            (".local/share/profanity/accounts", _ACCOUNTS.format(jid=jid, host=host, port=port, password=PASSWORD)),
            (".config/profanity/profrc", _PREFERENCES),
        ):
            (home / name).parent.mkdir(parents=True)
            (home / name).write_text(text)
        player = Profanity(home, jid)
        # Tall enough that nothing scrolls away, and wide enough that nothing wraps.
        size = "-x", "240", "-y", "600"
        child = psutil.Process(int(player.tmux("new-session", "-dPF", "#{pane_pid}", *size, program, "-a", "player")))
        try:
            await player.reads("logged in successfully")
            yield player
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()  # Left to a hang-up, it writes to its home while that is being removed.
            player.tmux("kill-server", check=False)
