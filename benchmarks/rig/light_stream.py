"""A minimal XMPP stream, so cheap that thousands of them leave the processor to the servers under test."""

import asyncio
import hashlib
import itertools
from base64 import b64encode
from collections.abc import Callable
from typing import Self
from xml.etree.ElementTree import Element, XMLPullParser, tostring

from benchmarks.rig.domains import GUESTS
from deploy.folder import LOOPBACK
from tablehall.wire.protocol import PING

_SASL = "urn:ietf:params:xml:ns:xmpp-sasl"
_PING = f"{{{PING}}}ping"


class Refused(Exception):
    """The other end answered with an error."""


class LightStream(asyncio.Protocol):
    """A client's or a component's stream. Callers write their XML as text, and must escape it themselves.

    It answers pings itself, and passes to `receive` every other stanza that is not the answer to an `ask`.
    """

    def __init__(self) -> None:
        self.jid = ""
        self.receive: Callable[[Element], None] = lambda stanza: None
        self._answers: dict[str, asyncio.Future[Element]] = {}
        self._ids = itertools.count()

    @classmethod
    async def client(cls, port: int, account: str = GUESTS, password: str = "") -> Self:
        """Logs in on loopback to this account, or by default as a guest."""
        name, _, domain = account.rpartition("@")
        _, stream = await asyncio.get_running_loop().create_connection(cls, LOOPBACK, port)
        steps, credentials = stream._negotiation(), b64encode(f"\0{name}\0{password}".encode()).decode()
        stream._open("jabber:client", domain)
        await steps.get()
        mechanism, response = ("PLAIN", credentials) if name else ("ANONYMOUS", "")
        stream.send(f"<auth xmlns='{_SASL}' mechanism='{mechanism}'>{response}</auth>")
        _expect("success", await steps.get())
        stream._open("jabber:client", domain)
        await steps.get()
        bound = await stream.ask(domain, "<bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/>")
        stream.jid, stream.receive = bound[0][0].text, lambda stanza: None
        return stream

    @classmethod
    async def component(cls, port: int, domain: str, secret: str) -> Self:
        """Connects on loopback as a component (XEP-0114)."""
        _, stream = await asyncio.get_running_loop().create_connection(cls, LOOPBACK, port)
        steps = stream._negotiation()
        stream._open("jabber:component:accept", domain)
        header = await stream._header
        stream.send(f"<handshake>{hashlib.sha1((header.attrib['id'] + secret).encode()).hexdigest()}</handshake>")
        _expect("handshake", await steps.get())
        stream.jid, stream.receive = domain, lambda stanza: None
        return stream

    def send(self, xml: str) -> None:
        self._transport.write(xml.encode())

    def ask(self, to: str, payload: str, type: str = "set") -> asyncio.Future[Element]:
        """Sends an IQ, and returns a future of its result. An error makes the future raise `Refused`."""
        answer = self._answers[id := f"q{next(self._ids)}"] = asyncio.get_running_loop().create_future()
        self.send(f"<iq type='{type}' id='{id}' to='{to}'>{payload}</iq>")
        return answer

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._parser.feed(data)
        for event, element in self._parser.read_events():
            self._depth += 1 if event == "start" else -1
            if self._depth == 1 and event == "start":
                self._header.set_result(element)
            elif self._depth == 1:
                self._header.result().remove(element)
                self._dispatch(element)

    def _dispatch(self, stanza: Element) -> None:
        id, type = stanza.get("id"), stanza.get("type")
        if type == "get" and stanza[0].tag == _PING:
            self.send(f"<iq type='result' id='{id}' from='{stanza.get('to')}' to='{stanza.get('from')}'/>")
        elif type not in ("result", "error") or not (answer := self._answers.pop(id, None)) or answer.cancelled():
            self.receive(stanza)
        elif type == "result":
            answer.set_result(stanza)
        else:
            answer.set_exception(Refused(tostring(stanza, "unicode")))

    def _negotiation(self) -> asyncio.Queue[Element]:
        """Diverts incoming elements to a queue, from which the steps of logging in are read."""
        steps = asyncio.Queue[Element]()
        self.receive = steps.put_nowait
        return steps

    def _open(self, namespace: str, to: str) -> None:
        self._parser, self._depth = XMLPullParser(["start", "end"]), 0
        self._header: asyncio.Future[Element] = asyncio.get_running_loop().create_future()
        streams = "http://etherx.jabber.org/streams"
        self.send(f"<stream:stream xmlns='{namespace}' xmlns:stream='{streams}' to='{to}' version='1.0'>")


def _expect(name: str, answer: Element) -> None:
    if not answer.tag.endswith(f"}}{name}"):
        raise Refused(tostring(answer, "unicode"))
