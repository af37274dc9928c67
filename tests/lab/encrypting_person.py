"""Someone at a chat client that uses OMEMO, on a real server."""

import asyncio
import copy
import secrets
from xml.etree.ElementTree import SubElement

from tablehall.wire import address
from tablehall.wire.xml import element
from tests.lab.inbox import body
from tests.lab.omemo import PUBSUB, Device, is_encrypted, items, recipients
from tests.lab.person import PLAY, Person

_CARBONS = "urn:xmpp:carbons:2"
_OPEN_TO_ALL = element(
    "x",
    element("field", element("value", f"{PUBSUB}#publish-options"), var="FORM_TYPE", type="hidden"),
    element("field", element("value", "open"), var="pubsub#access_model"),
    xmlns="jabber:x:data",
    type="submit",
)


class EncryptingPerson(Person):
    """`says` encrypts all but what is for a room, and `hears` reads what was decrypted."""

    def __init__(self, jid, server, *, publishes_openly=True):
        """Without `publishes_openly`, only contacts may read the keys, as with older clients."""
        super().__init__(jid, server)
        self.device = None
        self.on_the_wire = []
        """Every stanza as it crossed the servers."""
        self.unreadable = []
        """The encrypted messages that had no key for this device, or one that failed."""
        self._options = element("publish-options", _OPEN_TO_ALL) if publishes_openly else None
        self._met = set()
        self._turn = asyncio.Lock()
        self._tasks = set()

    async def connect(self):
        """Logs in. The first time, it makes keys and publishes them."""
        async with self._turn:
            await super().connect()
            await self.asks(None, element("enable", xmlns=_CARBONS), "set")
            self.device = self.device or await Device.install(self)

    def vanish(self):
        for task in self._tasks:
            task.cancel()
        super().vanish()

    @property
    def in_the_clear(self):
        """The bodies that came without encryption."""
        return [body(stanza) for stanza in self.on_the_wire if body(stanza) and not is_encrypted(stanza)]

    def receive(self, stanza):
        if (copied := stanza.find(f"{{{_CARBONS}}}received/{{*}}forwarded/{{*}}message")) is not None:
            stanza = copied  # XEP-0280: it was sent to another of the account's devices.
        self.on_the_wire.append(stanza)
        if stanza.tag.endswith("message"):
            self._in_turn(self._read_message, stanza)
        else:
            super().receive(stanza)

    async def _read_message(self, stanza):
        if is_encrypted(stanza) and stanza.get("type") != "error":
            text, stanza = await self._open(stanza), copy.copy(stanza)
            stanza[:] = [child for child in stanza if not child.tag.endswith("}body")]
            SubElement(stanza, "{jabber:client}body").text = text
        super().receive(stanza)

    async def _open(self, stanza):
        if self.device.id in recipients(stanza):
            try:
                return await self.device.open(stanza)
            except Exception as error:
                stanza.set("failure", repr(error))
        self.unreadable.append(stanza)
        return None

    def says(self, text, to=PLAY):
        if address.domain(to).startswith("rooms"):
            super().says(text, to)
        else:
            self.catch_up()
            self._in_turn(self._write_message, text, to)

    def says_in_the_clear(self, text, to=PLAY):
        super().says(text, to)

    async def seals(self, text, to=PLAY):
        """An encrypted message that has not been sent. It can be given to `send` late, twice or never."""
        async with self._turn:
            return await self._seal(text, to)

    async def _write_message(self, text, to):
        self.send(await self._seal(text, to))

    async def _seal(self, text, to):
        if to not in self._met:
            await self.device.meet(to)
            self._met.add(to)
        return element("message", await self.device.seal(text, to), to=to, type="chat", id=secrets.token_hex(4))

    def _in_turn(self, work, *arguments):
        """A ratchet takes one message at a time, and a message may have to wait for keys."""

        async def run():
            async with self._turn:
                await work(*arguments)

        self._tasks.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._tasks.discard)

    async def fetch(self, jid, node):
        return await self.asks(jid, items(node))

    async def publish(self, node, xml):
        item = element("publish", element("item", xml, id="current"), node=node)
        await self.asks(self.bare, element("pubsub", item, self._options, xmlns=PUBSUB), "set")
