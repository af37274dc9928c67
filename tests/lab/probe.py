"""A component that a test operates: a listener for login's news, or a stand-in for part of the hall."""

import asyncio

from components.runtime.config.settings import Xmpp
from components.runtime.xmpp.connection import Connection
from tablehall.wire.xml import element
from tests.lab.inbox import Inbox
from tests.lab.prosody import SECRET


class Probe(Inbox):
    def __init__(self, jid, server):
        super().__init__(jid)
        self.connected = asyncio.Event()
        xmpp = Xmpp(port=server.ports["component"], secret=SECRET)
        self._connection = Connection(jid, xmpp, self.receive, self._changed, silent=lambda seconds: None)
        self.send = self._connection.send

    def _changed(self, up):
        (self.connected.set if up else self.connected.clear)()

    async def __aenter__(self):
        self._running = asyncio.create_task(self._connection.run())
        await self.connected.wait()
        return self

    async def __aexit__(self, *_):
        self._running.cancel()
        await asyncio.gather(self._running, return_exceptions=True)

    def answers(self, iq, payload=None, type="result"):
        self.send(element("iq", payload, type=type, id=iq.get("id"), from_=iq.get("to"), to=iq.get("from")))
