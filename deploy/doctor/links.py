"""A client's link to the XMPP server, by TCP or by WebSocket. It sends no presence, so the hall sees nobody come."""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from xml.etree.ElementTree import Element, fromstring

import aiohttp

from deploy.doctor.check import TIMEOUT_SECONDS
from deploy.doctor.stream import local_name
from tablehall import Failure
from tablehall.wire.stream import Stream
from tablehall.wire.xml import Xml, element

_FRAMING = "urn:ietf:params:xml:ns:xmpp-framing"
_SASL = "urn:ietf:params:xml:ns:xmpp-sasl"
_BIND = "urn:ietf:params:xml:ns:xmpp-bind"


class Ended(Exception):
    """The server has ended the stream, or refused a login. Its text is the condition."""


class Link(ABC):
    @abstractmethod
    async def send(self, stanza: Xml) -> None: ...

    @abstractmethod
    async def receive(self) -> Element:
        """The server's next element. Raises `Ended` if there will be none."""

    async def ask(self, questions: Mapping[str, Xml]) -> dict[str, Element]:
        """Sends an IQ to each address at once. Returns the results that come in time, by address."""
        awaited, results = {secrets.token_hex(8): to for to in questions}, {}
        for key, to in awaited.items():
            await self.send(element("iq", questions[to], type="get", to=to, id=key))
        with suppress(TimeoutError):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                while awaited:
                    answer = await self.receive()
                    if (asked := awaited.pop(answer.get("id", ""), None)) and answer.get("type") == "result":
                        results[asked] = answer
        return results


class _Tcp(Link):
    def __init__(self, jid: str, password: str | None, server: tuple[str, int] | None) -> None:
        self._arrivals: asyncio.Queue[Element | None] = asyncio.Queue()
        self.stream = Stream(jid, password, server, self._arrivals.put_nowait)
        self.stream.on_closed = lambda: self._arrivals.put_nowait(None)

    async def send(self, stanza: Xml) -> None:
        self.stream.write(stanza)

    async def receive(self) -> Element:
        if (stanza := await self._arrivals.get()) is None:
            raise Ended(self.stream.refusal or "closed")
        return stanza


class _WebSocket(Link):
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket

    async def send(self, stanza: Xml) -> None:
        # Each frame stands alone, and so declares its namespace (RFC 7395 §3.3.3).
        await self._socket.send_str(f"<iq xmlns='jabber:client'{stanza[3:]}" if stanza.startswith("<iq") else stanza)

    async def receive(self) -> Element:
        if (frame := await self._socket.receive()).type is not aiohttp.WSMsgType.TEXT:
            raise Ended("closed")
        if local_name(found := fromstring(frame.data)) in ("error", "failure", "close"):
            raise Ended(local_name(found[0]) if len(found) else "closed")
        return found

    async def open(self, domain: str) -> Element:
        """Opens a stream, and returns the server's features."""
        await self.send(element("open", xmlns=_FRAMING, to=domain, version="1.0"))
        while local_name(answer := await self.receive()) == "open":
            pass
        return answer


@asynccontextmanager
async def by_tcp(jid: str, password: str | None, server: tuple[str, int] | None) -> AsyncIterator[Link]:
    """Logs in with a new resource, which puts no other device out. Raises a `Failure` if it cannot."""
    link = _Tcp(jid, password, server)
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await link.stream.open()
    except TimeoutError:
        raise Failure(f"the XMPP server does not answer the login of {jid}. See whether it hangs.") from None
    try:
        yield link
    finally:
        link.stream.close()


@asynccontextmanager
async def by_websocket(http: aiohttp.ClientSession, url: str, guests: str) -> AsyncIterator[Link]:
    """Logs in anonymously, as a browser does. Raises `Ended` if the server will not have that."""
    closing = aiohttp.ClientWSTimeout(ws_close=1)
    async with http.ws_connect(url, protocols=["xmpp"], timeout=closing) as socket:
        link = _WebSocket(socket)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            if not any(offer.text == "ANONYMOUS" for offer in (await link.open(guests)).iterfind(".//{*}mechanism")):
                raise Ended("no anonymous login")
            await link.send(element("auth", "=", xmlns=_SASL, mechanism="ANONYMOUS"))
            await link.receive()
            await link.open(guests)
            await link.send(element("iq", element("bind", xmlns=_BIND), type="set", id="bind"))
            await link.receive()
        yield link
