"""A lab in which every link passes through a relay, so that any process or link can be made to fail."""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager, closing
from types import SimpleNamespace

from sqlalchemy import func, make_url, select

from arbiter.store.idle_tables import IDLE
from tests.faults.relay import relay_to
from tests.lab.hall import Lab
from tests.lab.person import FAR, HALL
from tests.lab.postgres import cluster
from tests.lab.process import Process

POSTGRES, FEDERATION = "postgres", "federation"
# No setting shortens the minutes after which an idle correspondence game leaves memory.
_HASTY_ARBITER = "import arbiter.live.idle_tables as idle; idle.QUIET_SECONDS = 3; import tablehall.__main__"


class Rig(Lab):
    """A link is named by its two ends, such as `("arbiter", POSTGRES)`, or is `(FAR, FEDERATION)`."""

    def __init__(self, folder, database, server, shards, postgres):
        super().__init__(folder, database, server, shards)
        self.postgres = postgres
        self.links = {}

    def _service(self, name, log):
        if not name.startswith("arbiter"):
            return super()._service(name, log)
        command = sys.executable, "-c", _HASTY_ARBITER, "serve", name, "--config", self._settings
        return Process(self._settings.with_name(f"{log}.log"), *command)

    def idle_tables(self):
        with self.reading() as connection:
            return connection.scalar(select(func.count()).where(IDLE))

    @property
    def processes(self):
        return [*self.components, *self.servers, *([POSTGRES] if self.postgres else [])]

    async def lay_links(self, stack):
        async def relayed(link, port):
            relay = await stack.enter_async_context(relay_to(port))
            self.links.setdefault(link, []).append(relay)
            return relay.port

        for name in self.components:
            port = self._services[name].environment.get("TABLEHALL_XMPP_PORT", self.servers[HALL].ports["component"])
            self.set_variable(name, "TABLEHALL_XMPP_PORT", await relayed((name, HALL), port))
            if self.postgres:
                url = make_url(self.database)
                url = url.set(port=await relayed((name, POSTGRES), url.port))
                self.set_variable(name, "TABLEHALL_DATABASE", url.render_as_string(hide_password=False))
        for server in self.servers.values():
            server.peers = [
                SimpleNamespace(domain=peer.domain, ports={"s2s": await relayed((FAR, FEDERATION), peer.ports["s2s"])})
                for peer in server.peers
            ]

    def kill(self, part):
        if part == POSTGRES:
            self.postgres.kill()
        else:
            super().kill(part)

    def paused(self, part):
        return self.postgres.paused() if part == POSTGRES else super().paused(part)

    async def revive(self, part):
        """Starts a dead part. It does not wait for a component, whose server or database may be away."""
        if part == POSTGRES:
            await asyncio.to_thread(self.postgres.start)
        elif part in self.servers:
            await self.start(part)
        else:
            self._services[part].spawn()

    def exited(self):
        return [name for name in self.components if not self._services[name].is_running]


@asynccontextmanager
async def rigged(folder, server, shards, on_postgres):
    """A running hall. Without PostgreSQL it is on SQLite."""
    async with AsyncExitStack() as stack:
        postgres = stack.enter_context(cluster()) if on_postgres else None
        url = postgres and f"{postgres.url}/postgres"
        rig = Rig(folder, url, server, shards, postgres)
        stack.push_async_callback(asyncio.sleep, 0.2)  # The relays' last connections end before the loop does.
        await rig.lay_links(stack)
        stack.enter_context(closing(rig))
        rig.migrate()
        await rig.open("login", "arbiter", "rooms")
        yield rig
