"""A device for a long evening: it keeps no stanzas, tells the witness all, and comes back when its server does."""

import asyncio
import secrets

from tablehall import Failure, Refusal
from tablehall.wire.protocol import PING, read_refusal, read_state
from tablehall.wire.xml import element
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.inbox import body
from tests.lab.omemo import is_encrypted
from tests.lab.person import Person

ASKING_SECONDS = 2
SETBACKS = Refusal, Failure, TimeoutError


class Client(Person):
    witness = None
    patience = ASKING_SECONDS

    def __init__(self, jid, server):
        super().__init__(jid, server)
        self.tables = {}
        """The latest state of each."""
        self.has_decrypted = False
        self._waiting = {}

    @property
    def is_connected(self):
        return self._stream is not None and self._stream.transport is not None and not self._stream.closed.is_set()

    def receive(self, stanza):
        if stanza.get("type") == "get" and stanza.find(f"{{{PING}}}ping") is not None:
            self.answer_ping(stanza)
        elif (answer := self._waiting.get(stanza.get("id"))) and not answer.done():
            answer.set_result(stanza)
        if stanza.get("type") == "error":
            return
        if state := read_state(stanza):
            self.witness.see(self.bare, state)
            if state.seq >= self.tables.get(state.table, state).seq:
                self.tables[state.table] = state
        if text := body(stanza):
            self.has_decrypted |= is_encrypted(stanza)
            self.witness.read(self.bare, text, is_encrypted=is_encrypted(stanza))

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


class EncryptingClient(EncryptingPerson, Client):
    def receive(self, stanza):
        super().receive(stanza)
        self.on_the_wire.clear()
