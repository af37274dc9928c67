"""People on a `Stage` or a `Troupe` whose clients use OMEMO, and the servers that hold their keys.

    ana = await encrypting(hall, "ana")
    assert "challenge" in await ana.says("help")
    assert ana.in_the_clear == []

Calling `encrypting` again for an account gives it another device.
"""

import asyncio
import secrets
from xml.etree.ElementTree import fromstring

from tablehall.wire import address
from tablehall.wire.xml import element
from tests.arbiter.stage import DESK, Person
from tests.lab.omemo import DEVICES, NAMESPACE, PUBSUB, Device, is_encrypted, items, recipients

_ERRORS = "urn:ietf:params:xml:ns:xmpp-stanzas"


class Pep:
    """Answers the hall's requests for the nodes of every account (XEP-0163)."""

    def __init__(self, stage):
        self._stage = stage
        self.nodes = {}
        """Each item's XML, by account and node."""
        self.refusing = {}
        """For an account, the condition that requests get in place of its items. With None they get no answer."""
        self.requests = []
        """The account and node of each request from the hall."""
        self.on_their_way = []
        """The answers that the hall has not got yet."""

    def answer(self, account, node, **head):
        condition = self.refusing.get(account, "item-not-found")
        if account not in self.refusing and (account, node) in self.nodes:
            return element("iq", items(node, self.nodes[account, node]), type="result", from_=account, **head)
        error = condition and element("error", element(condition, xmlns=_ERRORS), type="cancel")
        return error and element("iq", error, type="error", from_=account, **head)

    def receive(self, stanza):
        asked = stanza.find(f"{{{PUBSUB}}}pubsub/{{{PUBSUB}}}items")
        if asked is None or stanza.get("type") != "get":
            return
        self.requests.append(request := (stanza.get("to"), asked.get("node")))
        if answer := self.answer(*request, to=stanza.get("from"), id=stanza.get("id")):
            self.on_their_way.append(answer)
            asyncio.get_running_loop().call_soon(lambda: self._stage.receive(self.on_their_way.pop(0)))


class EncryptingPerson(Person):
    """`says` encrypts, and `bodies` has all that this device could read. `stanzas` are as they crossed the servers."""

    def __init__(self, stage, jid):
        super().__init__(stage, jid)
        self.device = None
        self._first = len(stage.sent)
        self._texts = {}
        self.unreadable = []
        """The encrypted messages that had no key for this device, or one that failed."""

    @property
    def stanzas(self):
        return [stanza for stanza in self.stage.sent[self._first :] if stanza.get("to") in (self.jid, self.bare)]

    @property
    def bodies(self):
        return [text for stanza in self.stanzas if (text := self.text_of(stanza))]

    @property
    def in_the_clear(self):
        """The bodies that came without encryption."""
        return [body for stanza in self.stanzas if not is_encrypted(stanza) and (body := stanza.findtext("body"))]

    def text_of(self, stanza):
        if not is_encrypted(stanza):
            return stanza.findtext("body")
        if stanza not in self._texts:
            self._texts[stanza] = self._open(stanza)
        return self._texts[stanza]

    def _open(self, stanza):
        if self.device.id in recipients(stanza):
            try:
                # The hall's identity key is known by now, so the library has nothing to wait for.
                self.device.open(stanza).send(None)
            except StopIteration as done:
                return done.value
            except Exception as error:
                stanza.set("failure", repr(error))
            else:
                raise AssertionError(f"{stanza.get('from')} wrote from a device that {self.jid} has not met")
        self.unreadable.append(stanza)
        return None

    async def seals(self, words, to=DESK, id=None, extra=""):
        """An encrypted message that has not been sent. It can be given to `feed` late, twice or never."""
        _ = self.bodies  # A client reads what has come before it writes.
        await self.stage.settle()
        await self.device.refresh_device_lists(self.bare)
        id, sealed = id or secrets.token_hex(4), await self.device.seal(words, address.bare(to))
        return f"<message from='{self.jid}' to='{to}' type='chat' id='{id}'>{sealed}{extra}</message>"

    async def says(self, words, to=DESK, id=None, extra=""):
        message, before = await self.seals(words, to, id, extra), len(self.bodies)
        await self.stage.feed(message)
        return "\n".join(self.bodies[before:])

    async def says_in_the_clear(self, words, to=DESK):
        return await super().says(words, to)

    async def reinstalls(self):
        """The same client with new keys. Its old device stays in the list, as it does after a real reinstall."""
        return await encrypting(self.stage, self.bare, address.resource(self.jid))

    def unlists_other_devices(self):
        listed = element("list", element("device", id=self.device.id), xmlns=NAMESPACE)
        self.stage.pep.nodes[self.bare, DEVICES] = listed

    async def fetch(self, jid, node):
        if jid != self.bare:
            return await self.asks(items(node), jid, "get")
        item = self.stage.pep.nodes.get((jid, node))
        return fromstring(element("iq", items(node, item) if item else None))

    async def publish(self, node, xml):
        self.stage.pep.nodes[self.bare, node] = xml

    def send(self, xml):
        self.stage.receive(xml)


async def encrypting(stage, account, device="phone"):
    """Someone who is online, has published keys, and has fetched the hall's."""
    stage.pep = stage.pep or Pep(stage)
    person = EncryptingPerson(stage, f"{account if '@' in account else f'{account}@example.net'}/{device}")
    person.device = await Device.install(person)
    await person.log("login")
    await person.device.meet(DESK)
    return person
