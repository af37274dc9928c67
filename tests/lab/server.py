"""What every XMPP server in the lab has: a folder, ports on loopback, and the peers that it federates with."""

import contextlib

from tests.lab.process import Process
from tests.lab.programs import reserve_port


class Server(Process):
    def __init__(self, folder, domain, components, *command):
        super().__init__(folder.with_name(f"{folder.name}.log"), *command)
        self.folder, self.domain, self.components = folder, domain, components
        self.folder.mkdir()
        self.peers = []
        self._held = contextlib.ExitStack()
        self.ports = {name: self._reserve_port() for name in ("c2s", "s2s", "component", "websocket", "dns")}
        self.address = ("127.0.0.1", self.ports["c2s"])
        self.websocket = f"ws://127.0.0.1:{self.ports['websocket']}/xmpp-websocket"

    def _reserve_port(self):
        return self._held.enter_context(reserve_port()).getsockname()[1]

    def close(self):
        self.kill()
        self._held.close()
