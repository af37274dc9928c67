"""Someone at an ordinary chat client, who can also send any stanza and sees each one raw."""

import asyncio
import contextlib
import secrets

from tablehall import Refusal
from tablehall.wire import address
from tablehall.wire.protocol import CHESSPARK, MUC, NS, PING, read_notice, read_refusal, read_state
from tablehall.wire.stream import Stream
from tablehall.wire.xml import element
from tests.lab.inbox import Inbox, body, raw
from tests.lab.process import PATIENCE
from tests.lab.prosody import PASSWORD

HALL, FAR = "hall.test", "far.test"
PLAY, LOGIN, LOBBY = f"play@arbiter.{HALL}", f"login.{HALL}", f"lobby@rooms.{HALL}"


class Person(Inbox):
    def __init__(self, jid, server):
        super().__init__(jid)
        self.bare, self.name = address.bare(jid), address.local(jid)
        self.states = []
        self._server, self._stream = server, None

    async def connect(self):
        """Logs in, as a guest if the address is only a domain."""
        self._stream = Stream(self.jid, PASSWORD if self.name else None, self._server, self.receive)
        await self._stream.open()
        if not self.name:
            self.bare = address.bare(self._stream.jid)
        self.send(element("presence"))

    def vanish(self):
        """Drops the connection without a word."""
        self._stream.abort()

    def receive(self, stanza):
        if stanza.get("type") == "get" and stanza.find(f"{{{PING}}}ping") is not None:
            self.answer_ping(stanza)
        elif stanza.get("type") != "error" and (state := read_state(stanza)):
            self.states.append(state)
        super().receive(stanza)

    def answer_ping(self, ping):
        self.send(element("iq", type="result", id=ping.get("id"), to=ping.get("from")))

    def send(self, stanza):
        self._stream.write(stanza)

    def says(self, text, to=PLAY):
        """Types in a chat, or in a room that has been joined."""
        self.catch_up()
        kind = "groupchat" if address.domain(to).startswith("rooms") else "chat"
        self.send(element("message", element("body", text), to=to, type=kind, id=secrets.token_hex(4)))

    async def hears(self, *words):
        """The next message from someone else that holds all the words, in any case."""

        def wanted(stanza):
            text, own = body(stanza).lower(), address.resource(stanza.get("from", "")) == self.name
            return text and not own and stanza.get("type") != "error" and all(word.lower() in text for word in words)

        return body(await self.gets(wanted, f"a message with {words}"))

    def announces(self):
        info = element("client-info", element("vender", "Lab"), element("name", "Person"), xmlns=CHESSPARK)
        self.send(element("presence", info, to=LOGIN))

    async def joins(self, room, nick=None):
        """Returns once the subject has come, and at a table its state too."""
        self.catch_up()
        known = len(self.states)
        self.send(element("presence", element("x", xmlns=MUC), to=f"{room}/{nick or self.name}"))
        await self.gets(lambda stanza: stanza.find("{*}subject") is not None, f"the subject of {room}")
        if address.local(room) != "lobby":
            await self.until(lambda: self.states[known:] or None, f"a state in {room}")

    @property
    def state(self):
        return self.states[-1]

    @property
    def transcript(self):
        """Every stanza so far, as text."""
        return "\n".join(map(raw, self.stanzas))

    async def sees(self, wanted=lambda state: True, **fields):
        """Waits until the latest state is as wanted, and has these fields."""

        def found():
            fits = self.states and all(getattr(self.state, name) == value for name, value in fields.items())
            return self.state if fits and wanted(self.state) else None

        return await self.until(found, f"the state {fields or ''}")

    async def asks(self, to, payload, type="get", patience=PATIENCE):
        """The result of an IQ. An error is raised as a `Refusal`."""
        ours, first = secrets.token_hex(4), len(self.stanzas)
        self.send(element("iq", payload, type=type, to=to, id=ours))
        answer = await self.until(
            lambda: next((s for s in self.stanzas[first:] if s.get("id") == ours), None),
            f"an answer from {to}",
            patience,
        )
        if answer.get("type") == "error":
            raise read_refusal(answer)
        return answer

    async def commands(self, words, to=PLAY):
        return read_notice(await self.asks(to, element("act", words, xmlns=NS), "set"))

    async def acts(self, words, state=None):
        state = state or self.state
        await self.asks(state.jid, element("act", words, xmlns=NS, seq=state.seq), "set")

    async def looks(self, table=None):
        """Asks for the state of a table, by default the latest."""
        return read_state(await self.asks(table or self.state.jid, element("state", xmlns=NS)))

    async def reaches(self, jid):
        """Whether a ping comes back. If it does, so has all that the address sent before."""
        with contextlib.suppress(Refusal, AssertionError):
            await self.asks(jid, element("ping", xmlns=PING), patience=2)
            return True
        return False

    async def waits_for(self, jid):
        async with asyncio.timeout(PATIENCE):
            while not await self.reaches(jid):  # noqa: ASYNC110 - nothing announces that a component is back
                await asyncio.sleep(0.05)
