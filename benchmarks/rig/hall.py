"""The Prosody of `up` in a temporary folder, with the hall or the relay attached. All of it is on loopback."""

import asyncio
import resource
import secrets
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import aiohttp
import psutil

from arbiter.live import warm_up
from benchmarks.rig.crowd import TIMEOUT_SECONDS, Board, Person, many
from benchmarks.rig.domains import DOMAIN, GUESTS
from benchmarks.rig.light_stream import LightStream, Refused
from components.runtime.private_files import write_private
from deploy import certificate
from deploy.folder import LOOPBACK, Folder
from deploy.prosody import accounts, config, program
from deploy.reach import Reach
from migrations import upgrade
from tablehall.wire.protocol import PING
from tests.lab.process import Process

PROSODY = "Prosody"
COMPONENTS = ("login", "arbiter", "rooms")
SERVICES = (*COMPONENTS, "web")
RELAY = "relay"
HOUSE = "house"
REVIEW = "review"
ELSEWHERE = f"elsewhere.{DOMAIN}"
IDLE_SHARE = 0.05  # Of one core.
IDLE_SECONDS = warm_up.DELAY_SECONDS + warm_up.LULL_SECONDS + 1
_PROJECT = Path(__file__).parents[2]

H = TypeVar("H", bound="LocalHall")


class LocalHall:
    """The processes of one hall under test, and the clients that are connected to it.

    A part is one process: `PROSODY`, `RELAY`, `HOUSE`, `REVIEW` or one of `SERVICES`.
    """

    def __init__(self, root: Path, limits: bool, lua: Sequence[str], house: bool = False) -> None:
        self._reach = Reach.loopback(any_port=True)
        self.ports, self.database = self._reach.ports, root / "hall.db"
        self._folder, self._secret = Folder(root), secrets.token_hex(16)
        self.settings = self._folder.settings
        self._streams: list[LightStream] = []
        self._running: dict[str, Process] = {}
        self._write_configuration(limits, lua)
        if house:
            self._configure_house()

    async def start(self, *parts: str) -> None:
        """Starts these parts together, and returns when each answers."""
        for part in parts:
            self._running[part] = Process(self._folder.root / f"{part}.log", *self._command(part))
            self._running[part].spawn()
        await asyncio.gather(*map(self._answers, parts))

    async def settle(self) -> None:
        """Waits until the processes are idle. The arbiter goes on loading games' code after it first answers."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                before = self.seconds()
                await asyncio.sleep(IDLE_SECONDS)
                if (self.seconds() - before).total() < IDLE_SHARE * IDLE_SECONDS:
                    return

    def kill(self, *parts: str) -> None:
        for part in parts:
            self._running.pop(part).kill()

    async def stop(self, part: str) -> None:
        """Ends a part as an operator would, so that it ends what it has started."""
        await self._running.pop(part).stop()

    def close(self) -> None:
        self.kill(*self._running)
        for stream in self._streams:
            stream.close()

    async def person(self, name: str | None = None) -> Person:
        """Logs someone in: to a new account with this name, or as a guest if there is no name."""
        return Person(await self._client(self.register(name, self._secret) if name else GUESTS))

    def register(self, name: str, password: str) -> str:
        """Makes an account, and returns its address."""
        accounts.store(self._folder, name, password, replace=True)
        return f"{name}@{DOMAIN}"

    async def boards(self, count: int) -> list[Board]:
        """Starts games between guests. All log in first, since a game is called off if its first move is late."""
        people = iter(await many(2 * count, self.person))
        return await many(count, lambda: Board(next(people), next(people)).start())

    async def elsewhere(self) -> LightStream:
        """Connects a component that stands in for other servers: it may send from any address at `ELSEWHERE`."""
        self._streams.append(stream := await LightStream.component(self.ports.components, ELSEWHERE, self._secret))
        return stream

    async def get(self, path: str) -> str:
        return await self._request("GET", path)

    async def post(self, path: str) -> str:
        return await self._request("POST", path)

    def process(self, part: str) -> psutil.Process:
        return psutil.Process(self._running[part].pid)

    def seconds(self) -> Counter[str]:
        """The processor time of each part so far."""
        return Counter({part: processor_seconds(process) for part, process in self._running.items()})

    def resident_bytes(self) -> Counter[str]:
        """The memory of each part, with any processes that it has started."""
        return Counter({part: _resident_bytes(self.process(part)) for part in self._running})

    def faults(self) -> str:
        """The text of every log that holds a traceback."""
        return "".join(text for log in self._folder.root.glob("*.log") if "Traceback" in (text := log.read_text()))

    async def _request(self, method: str, path: str) -> str:
        async with aiohttp.request(method, f"http://{LOOPBACK}:{self.ports.web}{path}", raise_for_status=True) as page:
            return await page.text()

    def _command(self, part: str) -> list[str | Path]:
        if part == PROSODY:
            return [*program.find(), "-F", "--config", self._folder.prosody_config]
        if part == RELAY:
            return [
                "env",
                f"PYTHONPATH={_PROJECT}",
                sys.executable,
                "-m",
                "benchmarks.rig.relay",
                self._folder.settings,
            ]
        return [sys.executable, "-m", "tablehall", "serve", part, "--config", self._folder.settings]

    async def _client(self, account: str) -> LightStream:
        self._streams.append(stream := await LightStream.client(self.ports.clients, account, self._secret))
        return stream

    async def _answers(self, part: str) -> None:
        process = self._running[part]
        if ports := {PROSODY: (self.ports.clients, self.ports.components), "web": (self.ports.web,)}.get(part):
            await asyncio.gather(*map(process.listens, ports))
            return
        if part in (HOUSE, REVIEW):
            return  # It is no component, and is at work by the time the hall has settled.
        stream, name = await self._client(GUESTS), "arbiter" if part == RELAY else part

        async def answers_a_ping() -> bool:
            try:
                await stream.ask(f"{name}.{DOMAIN}", f"<ping xmlns='{PING}'/>", "get")
            except Refused:
                return False
            return True

        await process.until(answers_a_ping)

    def _write_configuration(self, limits: bool, lua: Sequence[str]) -> None:
        folder, ports, secret = self._folder, self.ports, self._secret
        certificate.ensure(folder, datetime.now(UTC))
        general, first, hosts = config.render(folder, self._reach, secret, limits=limits).partition("\nVirtualHost")
        elsewhere = f'Component "{ELSEWHERE}"\n    component_secret = "{secret}"\n'
        write_private(folder.prosody_config, "\n".join([general, *lua, first + hosts, elsewhere]))
        write_private(
            folder.settings,
            f'domain = "{DOMAIN}"\ndatabase = "sqlite:///../{self.database.name}"\n'
            f'xmpp = {{ port = {ports.components}, secret = "{secret}" }}\n'
            f'web = {{ listen = "{LOOPBACK}:{ports.web}" }}\nlimits = {{ enabled = {str(limits).lower()} }}\n',
        )
        upgrade(f"sqlite:///{self.database}")

    def _configure_house(self) -> None:
        for name in accounts.HOUSE:
            accounts.store(self._folder, name, self._secret, replace=True)
        bots, server = [f"{name}@{DOMAIN}" for name in accounts.HOUSE], f"{LOOPBACK}:{self.ports.clients}"
        with self._folder.settings.open("a") as settings:
            settings.write(f'house = {{ accounts = {bots}, password = "{self._secret}", server = "{server}" }}\n')


def _resident_bytes(process: psutil.Process) -> int:
    total = process.memory_info().rss
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total


def processor_seconds(process: Process) -> float:
    """The processor time that a process has used, in user and system mode and over all its threads."""
    return sum(psutil.Process(process.pid).cpu_times()[:2])


@contextmanager
def in_temporary_folder(make: Callable[[Path], H]) -> Iterator[H]:
    """Gives the hall that `make` builds there. After the block it closes it, and exits if it has logged a traceback."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with TemporaryDirectory() as root, closing(make(Path(root))) as hall:
        try:
            yield hall
        finally:
            print(faults := hall.faults(), end="", file=sys.stderr)
    if faults:
        sys.exit("The hall logged a fault.")


@asynccontextmanager
async def running(*parts: str, limits: bool = False, lua: Sequence[str] = ()) -> AsyncIterator[LocalHall]:
    """Runs Prosody and these parts for the length of the block, and then exits if any has logged a traceback.

    Lines of `lua` override Prosody's global settings.
    """
    with in_temporary_folder(lambda root: LocalHall(root, limits, lua, HOUSE in parts)) as hall:
        await hall.start(PROSODY)
        await hall.start(*parts)
        await hall.settle()
        yield hall
