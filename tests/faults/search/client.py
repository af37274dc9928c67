"""A device for a long evening: it keeps no stanzas, tells the witness all, and comes back when its server does."""

import asyncio
import itertools
import secrets

from components.runtime.xmpp.stanza import table_of_update
from tablehall import Failure, Refusal
from tablehall.wire import address
from tablehall.wire.protocol import MUC, PING, read_notice, read_refusal, read_state
from tablehall.wire.xml import element
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.inbox import body
from tests.lab.omemo import is_encrypted
from tests.lab.person import HALL, Person

ASKING_SECONDS = 2
LOBBY = f"arbiter.{HALL}"
SETBACKS = Refusal, Failure, TimeoutError


class Client(Person):
    patience = ASKING_SECONDS

    def __init__(self, jid, nodes):
        """`nodes` has the address of each node of its server, by name."""
        super().__init__(jid, None)
        self.node = self.witness = None
        self.tables = {}
        """The latest state of each."""
        self.chats = {}
        """By table, the address from which its latest text has come."""
        self.rooms = set()
        """Those that it believes it is in."""
        self.has_unseen_news = False
        """Whether an encrypted text has come, which brings no state."""
        self._nodes = itertools.cycle(nodes.items())
        self._waiting, self._table_last_read = {}, None

    @property
    def is_connected(self):
        return self._stream is not None and self._stream.transport is not None and not self._stream.closed.is_set()

    async def connect(self):
        """Tries the next node each time, as a client goes through a domain's SRV records."""
        self.node, self._server = next(self._nodes)
        self.rooms.clear()
        await super().connect()

    def receive(self, stanza):
        if stanza.get("type") == "get" and stanza.find(f"{{{PING}}}ping") is not None:
            self.answer_ping(stanza)
        elif (answer := self._waiting.get(stanza.get("id"))) and not answer.done():
            answer.set_result(stanza)
        sender, is_own = address.bare(stanza.get("from", "")), stanza.get("from", "").endswith(f"/{self.name}")
        if stanza.get("type") == "error" or (stanza.get("type") == "unavailable" and is_own):
            self.rooms.discard(sender)
            return
        if stanza.tag.endswith("presence") and is_own:
            self.rooms.add(sender)
        if state := read_state(stanza):
            self.witness.see(self.bare, state)
            if state.seq >= self.tables.get(state.table, state).seq:
                self.tables[state.table] = state
        if text := body(stanza):
            self._read_text(stanza, sender, text, state)

    def _read_text(self, stanza, sender, text, state):
        named, notice = state.table if state else table_of_update(stanza.get("id", "")), read_notice(stanza)
        table = self._table_last_read = named or self._table_last_read
        if named or (notice and notice.kind == "diverted"):
            self.chats[table] = sender
        self.has_unseen_news |= is_encrypted(stanza)
        self.witness.read(self.bare, table, text, is_encrypted=is_encrypted(stanza))

    def enters(self, room):
        self.send(
            element("presence", element("x", element("history", maxstanzas=0), xmlns=MUC), to=f"{room}/{self.name}")
        )

    def leaves(self, room):
        self.send(element("presence", to=f"{room}/{self.name}", type="unavailable"))

    async def writes(self, text, to):
        """A message that has not been sent, so that it can be sent twice."""
        kind = "groupchat" if address.domain(to).startswith("rooms") else "chat"
        return element("message", element("body", text), to=to, type=kind, id=secrets.token_hex(8))

    async def asks(self, to, payload, type="get", patience=None):
        id = secrets.token_hex(8)
        self._waiting[id] = asyncio.get_running_loop().create_future()
        self.send(element("iq", payload, type=type, to=to, id=id))
        try:
            async with asyncio.timeout(patience or self.patience):
                answer = await self._waiting[id]
        finally:
            del self._waiting[id]
        if answer.get("type") == "error":
            raise read_refusal(answer)
        return answer

    async def is_answered_by(self, jid):
        try:
            return await self.reaches(jid)
        except TimeoutError:
            return False


class EncryptingClient(EncryptingPerson, Client):
    def receive(self, stanza):
        super().receive(stanza)
        self.on_the_wire.clear()

    async def writes(self, text, to):
        return await self.seals(text, to)
