"""The arbiter and rooms, joined by a stand-in for the XMPP server that escapes each stanza again and measures it."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager, closing
from xml.etree.ElementTree import fromstring, tostring

from components.rooms.service import Rooms
from components.runtime.db.database import Database
from components.runtime.xmpp.forms import COMMANDS, DATA
from components.runtime.xmpp.sizes import MOST_ADDRESS_BYTES
from components.runtime.xmpp.stanza import LONGEST_ECHOED_ID, new_id
from tablehall.wire import address
from tablehall.wire.protocol import MUC, NS
from tablehall.wire.xml import element
from tests.arbiter.stage import ARBITER, DESK, ROOMS, Person, Stage
from tests.migrated import migrated


def worst_account(name):
    """The longest account. JSON doubles a backslash, and no other character that an account may have grows."""
    return f"{name}@x.yz".rjust(MOST_ADDRESS_BYTES, "\\")


def worst_resource(name):
    return str(name).rjust(MOST_ADDRESS_BYTES, '"')


def worst_id():
    return new_id().ljust(LONGEST_ECHOED_ID, '"')


def size_at_next_hop(stanza):
    """The bytes of a stanza as Prosody writes it, with an entity for each quote and apostrophe in a text or a value."""
    values = "".join(value for one in stanza.iter() for value in (one.text or "", *one.attrib.values()))
    texts = "".join(stanza.itertext())
    return len(tostring(stanza, encoding="utf-8")) + 5 * (values.count("'") + texts.count('"'))


class RelayedStage(Stage):
    def __init__(self, database, rooms_database):
        super().__init__(database, limits=False)
        self.largest, self._mail = 0, deque()
        self.rooms = Rooms(self.settings, rooms_database, self._keep)

    def _keep(self, stanzas):
        text = stanzas.decode() if isinstance(stanzas, bytes) else stanzas
        for stanza in fromstring(f"<stream>{text}</stream>"):
            self.largest = max(self.largest, size_at_next_hop(stanza))
            (self._mail if stanza.get("to") in (ARBITER, ROOMS) else self.sent).append(stanza)

    def receive(self, xml):
        self._deliver(fromstring(f"<stream xmlns='jabber:component:accept'>{xml}</stream>")[0])

    def _deliver(self, stanza):
        (self.rooms if address.domain(stanza.get("to")) == ROOMS else self.arbiter).receive(stanza)

    async def settle(self):
        await super().settle()
        while self._mail:
            self._deliver(self._mail.popleft())
            await super().settle()

    async def worst_person(self, name, device=0):
        person = Member(self, f"{worst_account(name)}/{worst_resource(device)}")
        await person.log("login")
        return person


class Member(Person):
    """Someone who can also use a real room, and whose stanzas have the worst ids."""

    async def enters(self, room):
        nick = address.local(self.bare).lstrip("\\").rjust(64, '"')
        join = element("x", xmlns=MUC)
        await self.stage.feed(element("presence", join, from_=self.jid, to=f"{room}@{ROOMS}/{nick}", id=worst_id()))

    async def types(self, words, to=DESK):
        kind = "groupchat" if address.domain(to) == ROOMS else "chat"
        await self.stage.feed(element("message", element("body", words), type=kind, **self._head(to)))

    async def sends_act(self, words, to=DESK):
        await self.stage.feed(element("iq", element("act", words, xmlns=NS), type="set", **self._head(to)))

    async def submits(self, command, values, to=DESK):
        """Chooses a command from the menu, with these words for its parameters."""
        named = zip(command.parameters, values, strict=True)
        fields = (element("field", element("value", value), var=parameter.name) for parameter, value in named)
        form = element("x", *fields, xmlns=DATA, type="submit")
        order = element("command", form, xmlns=COMMANDS, node=command.name.replace(" ", "-"))
        await self.stage.feed(element("iq", order, type="set", **self._head(to)))

    def _head(self, to):
        return {"from_": self.jid, "to": to, "id": worst_id()}


@asynccontextmanager
async def relayed(url):
    migrated(url)
    with closing(Database(url)) as database, closing(Database(url)) as rooms_database:
        stage = RelayedStage(database, rooms_database)
        await stage.rooms.start()
        await stage.start()
        yield stage
        await asyncio.gather(stage.arbiter.stop(), stage.rooms.stop())
