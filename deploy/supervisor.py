"""The processes of `up`: the order in which they start and stop, and what happens when one dies."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

from components.runtime.config import environment
from deploy import configuration, errand
from deploy.child import Child, python, tablehall
from deploy.folder import Folder
from deploy.logs import tell_operator
from deploy.reach import Reach
from deploy.readiness import Readiness
from tablehall import Failure

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 60
JOB_PAUSE_SECONDS = 600
TOGETHER = ("web", "login", "house", "review")

Job = Callable[[], Awaitable[None]]
"""Work beside the hall's. It starts once the hall is ready, and is started again after a pause if it raises."""


class CertificateSource(Protocol):
    """Puts a public hall's certificate into `Folder.certificate` and `Folder.key`."""

    async def obtain(self) -> None:
        """Returns once the files can be used, or raises a `Failure`. Only the front runs by then."""

    async def keep_fresh(self, on_renewal: Callable[[], None]) -> None:
        """Runs as a `Job`, and calls `on_renewal` each time that it has replaced the files."""


class Supervisor:
    """Runs the front, Prosody and the hall's services as child processes."""

    def __init__(
        self,
        folder: Folder,
        reach: Reach,
        prosody: list[str],
        certificates: CertificateSource | None = None,
        jobs: Sequence[Job] = (),
    ) -> None:
        self._folder, self._reach, self._prosody, self._certificates = folder, reach, prosody, certificates
        self._jobs = list(jobs)
        if certificates:
            self._jobs.append(partial(certificates.keep_fresh, self._reload_certificate))
        self._readiness = Readiness(folder, reach)
        self._servers: list[Child] = []
        """The front and Prosody, which players connect to."""
        self._services: list[Child] = []
        self._ready = False
        self._early_deaths: asyncio.Queue[str] = asyncio.Queue()

    async def run(self, on_ready: Callable[[str], None]) -> None:
        """Starts every process, calls `on_ready` once a game can be played, and runs until cancelled.

        `on_ready` is given the lines that invite a first administrator, if the hall has none.
        If a process exits before then, this raises a `Failure`. One that exits later is started again.
        """
        environment.clear()
        try:
            if self._reach.ports.http:
                await self._start_front()
            invitation = await self._start_hall()
            self._ready = True
            on_ready(invitation)
            await asyncio.gather(asyncio.Future(), *map(_keep_running, self._jobs))
        finally:
            await asyncio.gather(*(service.stop() for service in self._services))
            for server in reversed(self._servers):  # Last, so that what the others send at shutdown is delivered.
                await server.stop()

    async def _start_front(self) -> None:
        """Starts the front and gets the certificate. A mistyped domain fails here, before the folder is bound to it."""
        configuration.write_for_front(self._folder, self._reach)
        command = python("deploy.front", str(self._folder.front_settings))
        self._servers.append(Child("front", command, self._on_death))
        if self._certificates:
            await self._await(self._readiness.wait_for_front)
            await self._certificates.obtain()
            self._reload_certificate()

    async def _start_hall(self) -> str:
        configuration.write_for_hall(self._folder, self._reach)
        command = [*self._prosody, "-F", "--config", str(self._folder.prosody_config)]
        self._servers.append(Child("Prosody", command, self._on_death))
        invitation: str = await errand.run("deploy.preparation:prepare_database", self._folder)
        settings = str(self._folder.settings)
        commands = {name: tablehall("serve", name, "--config", settings) for name in ("arbiter", "rooms")}
        commands["web, login, review and house"] = python("deploy.together", settings, *TOGETHER)
        self._services += [Child(name, command, self._on_death) for name, command in commands.items()]
        await self._await(self._readiness.wait)
        return invitation

    def _reload_certificate(self) -> None:
        """Has the front and Prosody show the new certificate to new connections. Those that are open stay."""
        for server in self._servers:
            server.signal(signal.SIGHUP)

    async def _await(self, answers: Callable[[], Awaitable[None]]) -> None:
        """Waits for a method of `Readiness`. Raises a `Failure` if a process exits first, or the time runs out."""
        ready, death = asyncio.ensure_future(answers()), asyncio.create_task(self._early_deaths.get())
        try:
            await asyncio.wait([ready, death], timeout=TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if death.done():
                raise Failure(f"{death.result()} The log is {self._folder.log}")
            if not ready.done():
                raise Failure(f"{self._readiness.awaited} did not answer in time. The log is {self._folder.log}")
            ready.result()
        finally:
            ready.cancel()
            death.cancel()
            await asyncio.gather(ready, death, return_exceptions=True)

    def _on_death(self, news: str) -> None:
        if self._ready:
            tell_operator(f"{news} Starting it again.")
        else:
            log.warning("%s", news)
            self._early_deaths.put_nowait(news)


async def _keep_running(job: Job) -> None:
    """Runs a job. Its fault, such as a full disk, must not stop the games."""
    while True:
        try:
            return await job()
        except Exception as error:
            log.exception("A periodic job has failed.")
            tell_operator(f"A periodic job has failed, and will be tried again: {error}")
        await asyncio.sleep(JOB_PAUSE_SECONDS)
