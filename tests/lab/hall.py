"""Two federated servers, with a hall attached to the first as an operator would attach it."""

import asyncio
import contextlib
import itertools
import json
import subprocess
import sys

import aiohttp

from components.runtime.db.database import connect
from tests.lab.ejabberd import Ejabberd, Node
from tests.lab.person import FAR, HALL, Person
from tests.lab.probe import Probe
from tests.lab.process import PATIENCE, Process
from tests.lab.programs import reserve_port
from tests.lab.prosody import PASSWORD, SECRET, Prosody
from tests.migrated import migrated

COMPONENTS = ("login", "arbiter", "rooms")
SECOND_NODE = "second"
HOUSE = f"house@{HALL}"
ADMIN = f"referee@{FAR}"
_TABLEHALL = (sys.executable, "-m", "tablehall")

_SETTINGS = """
domain = "{domain}"
database = {database}
shards = {shards}
admins = ["{admin}"]
xmpp = {{ port = {component}, secret = "{secret}" }}
web = {{ listen = "127.0.0.1:{http}" }}
login = {{ notify = ["probe.{domain}"] }}
limits = {{ enabled = false }}
house = {{ accounts = ["{house}"], password = "{password}", server = "127.0.0.1:{c2s}" }}
"""


def rooms_of(shard):
    return shard.replace("arbiter", "rooms")


class Lab:
    """Its parts are named as `tablehall serve` names them, and the servers by their domains.

    With shards, ejabberd is a cluster of two nodes, and the last shard is attached to `SECOND_NODE`.
    """

    def __init__(self, folder, database=None, server=Prosody, shards=0):
        self.shards = [f"arbiter{number}" for number in range(1, shards + 1)]
        self.components = (*COMPONENTS, *self.shards, *map(rooms_of, self.shards))
        declared, clustered = (*self.components, "probe"), shards and server is Ejabberd
        near = (Node if clustered else server)(folder, HALL, declared)
        self.servers = {HALL: near}
        if clustered:
            self.servers[SECOND_NODE] = Node(folder, HALL, declared, SECOND_NODE, first=near)
        far = Prosody(folder, FAR, ["probe"])  # With a component, the template tunes it as a busy server is tuned.
        far.peers = list(self.servers.values())
        for node in far.peers:
            node.peers = [far]
        self.servers[FAR] = far
        self.database = database or f"sqlite:///{folder / 'hall.db'}"
        self._http = reserve_port()
        self._http_port = self._http.getsockname()[1]
        self._settings = folder / "hall.toml"
        self._settings.write_text(
            _SETTINGS.format(
                domain=HALL,
                database=json.dumps(self.database),
                shards=shards,
                admin=ADMIN,
                secret=SECRET,
                http=self._http_port,
                house=HOUSE,
                password=PASSWORD,
                **near.ports,
            )
        )
        self._services = {name: self._service(name, name) for name in (*self.components, "web", "house", "review")}
        if clustered:
            for name in self.shards[-1], rooms_of(self.shards[-1]):
                self._services[name].environment["TABLEHALL_XMPP_PORT"] = self.servers[SECOND_NODE].ports["component"]
        self._people = []
        self._numbers = itertools.count(1)

    def _service(self, name, log):
        return Process(self._settings.with_name(f"{log}.log"), *_TABLEHALL, "serve", name, "--config", self._settings)

    def set_variable(self, service, name, value):
        """For the service's next start."""
        self._services[service].environment[name] = value

    def tablehall(self, command):
        """Runs an operator's command with the hall's settings."""
        words = [*_TABLEHALL, command, "--config", self._settings]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    def migrate(self):
        migrated(self.database)

    @contextlib.contextmanager
    def reading(self):
        """A connection to the hall's database."""
        engine = connect(self.database)
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            engine.dispose()

    async def open(self, *services):
        """Starts whichever of the servers and of these services are not running. The arbiter brings its shards."""
        shards = self.components[len(COMPONENTS) :] if "arbiter" in services else ()
        for parts in (HALL, FAR), self.servers, (*services, *shards):
            await self.start(*(part for part in parts if not self._part(part).is_running))

    async def start(self, *parts):
        """Starts the parts together, and returns when each answers. A component's server must be running."""
        await asyncio.gather(*map(self._start, parts))
        if "house" in parts:
            await self.house_is_known()

    async def house_is_known(self):
        inspector = await self.person("inspector")

        async def known():
            return (await inspector.commands("who")).data["house"]

        await self._services["house"].until(known)
        inspector.vanish()

    async def _start(self, part):
        if part in self.servers:
            return await self.servers[part].start()
        service, logged = self._services[part], len(self.log(part))
        service.spawn()
        if part == "web":
            return await service.listens(self._http_port)
        if part == "review":

            async def has_begun():
                return "Reviewing" in self.log(part)[logged:]

            return await service.until(has_begun)
        inspector = await self.person("inspector")

        async def ready():
            if part == "house":
                return "Connected" in self.log(part)[logged:]
            return await inspector.reaches(f"{part}.{HALL}")

        await service.until(ready)
        return inspector.vanish()

    def _part(self, part):
        return (self.servers | self._services)[part]

    def pid(self, part):
        return self._part(part).pid

    def kill(self, part):
        self._part(part).kill()

    async def stop(self, part):
        return await self._part(part).stop()

    @contextlib.contextmanager
    def paused(self, part):
        self._part(part).pause()
        try:
            yield
        finally:
            self._part(part).resume()

    @contextlib.contextmanager
    def standby(self, part):
        """A second process under a service's name. Its log is that of the part `standby`."""
        process = self._services["standby"] = self._service(part, "standby")
        process.environment = self._services[part].environment
        process.spawn()
        try:
            yield process
        finally:
            process.kill()

    async def restart(self, part):
        self.kill(part)
        await self.start(part)

    def log(self, part):
        log = self._services[part].log
        return log.read_text() if log.exists() else ""

    def tracebacks(self):
        """The logs of those parts of the hall that have hit a fault."""
        return {part: log for part in self._services if "Traceback" in (log := self.log(part))}

    @contextlib.contextmanager
    def visit(self):
        """One test's use of the lab. Its people leave at the end, and no part may have hit a fault meanwhile."""
        before = self.tracebacks()
        try:
            yield self
        finally:
            self.send_everyone_home()
        for part, log in self.tracebacks().items():
            news = log.removeprefix(before.get(part, ""))
            assert "Traceback" not in news, f"{part} hit a fault:\n{news}"

    async def person(self, name, domain=HALL, client=Person):
        """Someone new: the name is numbered, so that tests which share a lab never share a member."""
        return await self.device(f"{name}{next(self._numbers):03}@{domain}/desk", client)

    async def device(self, jid, client=Person):
        person = client(jid, self.servers[jid.partition("@")[2].partition("/")[0]].address)
        await person.connect()
        self._people.append(person)
        return person

    def probe(self, name="probe"):
        return Probe(f"{name}.{HALL}", self.servers[HALL])

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self._http_port}{path}", raise_for_status=True) as page:
            return await page.text()

    async def reports(self, path, wanted):
        """Waits for a page whose status and text are as wanted."""
        text = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while True:
                    async with aiohttp.request("GET", f"http://127.0.0.1:{self._http_port}{path}") as page:
                        if wanted(page.status, text := await page.text()):
                            return text
                    await asyncio.sleep(0.1)
        raise AssertionError(f"{path} was never as wanted. It ended as:\n{text}")

    def send_everyone_home(self):
        while self._people:
            self._people.pop().vanish()

    def close(self):
        for service in self._services.values():
            service.kill()
        for server in self.servers.values():
            server.close()
        self._http.close()


@contextlib.contextmanager
def running(folder, *services, **options):
    """A lab with both servers and these services. It is tied to no event loop, so a module's tests can share it."""

    async def start():
        try:
            await lab.open(*services)
        finally:
            lab.send_everyone_home()

    with contextlib.closing(Lab(folder, **options)) as lab:
        if services:
            lab.migrate()
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(start())
        yield lab
