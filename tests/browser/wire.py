"""The wire between a page and its server, which a test can watch, hold and cut."""

import asyncio
import re
from xml.etree.ElementTree import fromstring

from tablehall.wire.protocol import NS, write_refusal
from tablehall.wire.xml import element


class Wire:
    def __init__(self):
        self.acts = []
        """The `act` elements that have reached the server."""
        self.looks = 0
        """How many times the page has asked for a table's state."""
        self.refusal = None
        """If set, the answer to each `act` for a table, which then does not reach the server."""
        self.losing = False
        """Whether what the page sends is lost, as on a line that has died unnoticed."""
        self._mended = asyncio.Event()
        self._mended.set()

    @classmethod
    async def of(cls, visitor):
        await visitor.page.route_web_socket(re.compile("xmpp"), (wire := cls())._connect)
        return wire

    def count(self, words):
        return [act.text for act in self.acts].count(words)

    async def cut(self):
        self._mended.clear()
        await self._server.close()

    def mend(self):
        self.losing = False
        self._mended.set()

    async def _connect(self, page):
        page.on_message((early := []).append)
        await self._mended.wait()
        self._server = server = page.connect_to_server()

        def pass_on(frame):
            acts = (stanza := fromstring(frame)).findall(f"{{{NS}}}act")
            if self.refusal and any("seq" in act.attrib for act in acts):
                marks = {"xmlns": "jabber:client", "id": stanza.get("id"), "from_": stanza.get("to")}
                page.send(element("iq", write_refusal(self.refusal), type="error", **marks))
            elif not self.losing:
                self.acts += acts
                self.looks += len(stanza.findall(f"{{{NS}}}state"))
                server.send(frame)

        page.on_message(pass_on)
        for frame in early:
            pass_on(frame)
