"""The processes of `up`: the order in which they start and stop, and what happens when one dies."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from deploy import own_settings
from deploy.child import Child, tablehall
from deploy.folder import Folder
from deploy.ports import Ports
from deploy.readiness import Readiness
from tablehall import Failure

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 60


class Supervisor:
    """Runs Prosody and the hall's services as child processes."""

    def __init__(self, folder: Folder, ports: Ports, prosody: list[str]) -> None:
        self._folder, self._ports, self._prosody = folder, ports, prosody
        self._services: list[Child] = []
        self._ready = False
        self._early_deaths: asyncio.Queue[str] = asyncio.Queue()

    async def run(self, on_ready: Callable[[], None]) -> None:
        """Starts every process, calls `on_ready` once a game can be played, and runs until cancelled.

        If a process exits before then, this raises a `Failure`. One that exits later is started again.
        """
        for name in [name for name in os.environ if name.startswith("TABLEHALL_")]:
            del os.environ[name]  # Meant for another hall, they would override the settings of this one.
        command = [*self._prosody, "-F", "--config", str(self._folder.prosody_config)]
        server = Child("Prosody", command, self._on_death)
        try:
            self._serve("house")  # It needs no database, so it can use another core meanwhile.
            await asyncio.to_thread(self._migrate)
            self._serve("arbiter", "web", "rooms", "login")
            await self._become_ready()
            on_ready()
            await own_settings.follow(self._folder)
        finally:
            await asyncio.gather(*(service.stop() for service in self._services))
            await server.stop()  # Last, so that what the others send at shutdown is delivered.

    def _migrate(self) -> None:
        # Imported here, so that the first children need not wait for it.
        from components.runtime.config.settings import load
        from migrations import upgrade

        upgrade(load(self._folder.settings).database)

    def _serve(self, *names: str) -> None:
        for name in names:
            command = tablehall("serve", name, "--config", str(self._folder.settings))
            self._services.append(Child(name, command, self._on_death))

    async def _become_ready(self) -> None:
        """Waits until every part answers. Raises a `Failure` if a process exits first, or the time runs out."""
        readiness = Readiness(self._folder, self._ports)
        ready, death = asyncio.create_task(readiness.wait()), asyncio.create_task(self._early_deaths.get())
        try:
            await asyncio.wait([ready, death], timeout=TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if death.done():
                raise Failure(f"{death.result()} The log is {self._folder.log}")
            if not ready.done():
                raise Failure(f"{readiness.awaited} did not answer in time. The log is {self._folder.log}")
            ready.result()
            self._ready = True
        finally:
            ready.cancel()
            death.cancel()
            await asyncio.gather(ready, death, return_exceptions=True)

    def _on_death(self, news: str) -> None:
        log.warning("%s", news)
        if not self._ready:
            self._early_deaths.put_nowait(news)
            return
        with suppress(OSError):  # A closed terminal is no reason to stop restarting.
            print(f"{news} Starting it again.", file=sys.stderr)
