"""A hall that is attached to an operator's own XMPP server: ejabberd or Prosody, set up by the manual's templates."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.rig.crowd import Person
from benchmarks.rig.domains import DOMAIN, GUESTS
from benchmarks.rig.hall import COMPONENTS, LocalHall, in_temporary_folder
from benchmarks.rig.light_stream import LightStream
from components.runtime.private_files import write_private
from deploy.folder import LOOPBACK
from migrations import upgrade
from tests.lab.prosody import PASSWORD, SECRET
from tests.lab.server import Server


def shard_parts(shards: int) -> list[str]:
    return [f"{name}{number}" for number in range(1, shards + 1) for name in ("arbiter", "rooms")]


class AttachedHall(LocalHall):
    """The server is the part that is named after its class. With no `database`, the hall uses SQLite."""

    def __init__(self, root: Path, server: type[Server], database: str | None, shards: int) -> None:
        self._server, self._shards = server(root, DOMAIN, [*COMPONENTS, *shard_parts(shards)]), shards
        self._url = database or f"sqlite:///{root / 'hall.db'}"
        super().__init__(root, limits=False, lua=())

    async def start_server(self) -> None:
        self._running[type(self._server).__name__] = self._server
        await self._server.start()

    def close(self) -> None:
        super().close()
        self._server.close()

    async def person(self, name: str | None = None) -> Person:
        account = f"{name}@{DOMAIN}" if name else GUESTS
        self._streams.append(stream := await LightStream.client(self.ports.clients, account, PASSWORD))
        return Person(stream)

    def _write_configuration(self, limits: bool, lua: Sequence[str]) -> None:
        ports = self._server.ports
        self.ports = self.ports._replace(clients=ports["c2s"], components=ports["component"])
        write_private(
            self._folder.settings,
            f'domain = "{DOMAIN}"\ndatabase = "{self._url}"\nshards = {self._shards}\n'
            f'xmpp = {{ port = {self.ports.components}, secret = "{SECRET}" }}\n'
            f'web = {{ listen = "{LOOPBACK}:{self.ports.web}" }}\nlimits = {{ enabled = false }}\n',
        )
        upgrade(self._url)


@asynccontextmanager
async def running(
    server: type[Server], *parts: str, database: str | None = None, shards: int = 0
) -> AsyncIterator[LocalHall]:
    """Runs the server and these parts for the length of the block, and then exits if any has logged a traceback."""
    with in_temporary_folder(lambda root: AttachedHall(root, server, database, shards)) as hall:
        await hall.start_server()
        await hall.start(*parts)
        if not shards:  # A cluster's arbiters are never idle, and load the games' code before they answer.
            await hall.settle()
        yield hall
