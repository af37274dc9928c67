"""One connection to an XMPP server.

slixmpp negotiates it, and is then let go: its client holds more memory than all the rest of a swarm's bot.
"""

import asyncio
import ipaddress
import logging
import ssl
from collections.abc import Callable
from functools import cache
from typing import cast
from xml.etree.ElementTree import Element, ParseError

from tablehall.wire import address
from tablehall.wire.negotiation import STREAM_ERROR, Negotiation, read_stream_error
from tablehall.wire.parser import StreamParser
from tablehall.wire.xml import Xml

log = logging.getLogger(__name__)


def is_loopback(host: str) -> bool:
    """Whether a host is this machine. It goes by the name alone, so that no answer from DNS can switch TLS off."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def tls_context(*, verify: bool) -> ssl.SSLContext:
    """A TLS context that all connections share, because each new one takes 75 ms and 860 KB."""
    if verify:
        return ssl.create_default_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Stream(asyncio.Protocol):
    """A connection that can be opened only once. After `open`, each stanza goes to `receive` until `closed` is set."""

    _parser: StreamParser
    _root: Element

    def __init__(
        self, jid: str, password: str | None, server: tuple[str, int] | None, receive: Callable[[Element], None]
    ) -> None:
        self.jid = jid
        """Once the stream is open, the full JID that the server has bound."""
        self.transport: asyncio.Transport | None = None
        self.closed = asyncio.Event()
        self.refusal: str | None = None
        """The condition of the stream error with which the server ended an open stream."""
        self.on_closed: Callable[[], None] | None = None
        self._password, self._server, self._receive = password, server, receive

    async def open(self) -> None:
        """Connects and logs in. Raises a `UsageError` if trying again cannot help, and otherwise a `Failure`."""
        host = self._server[0] if self._server else address.domain(self.jid)
        loopback = is_loopback(host)
        server, tls = self._server or ((host, 5222) if loopback else None), tls_context(verify=not loopback)
        negotiation = Negotiation(
            self.jid, self._password, server, loopback=loopback, tls=tls, hand_over=self._take_over, receive=self._read
        )
        await negotiation.log_in()

    def write(self, stanza: Xml) -> None:
        """Sends a stanza, or drops it if the stream is closed."""
        if self.transport and not self.transport.is_closing():
            self.transport.write(stanza.encode())

    def close(self) -> None:
        if self.transport and not self.transport.is_closing():
            self.transport.write(b"</stream:stream>")
            self.transport.close()

    def abort(self) -> None:
        """Cuts the connection without closing the stream."""
        if self.transport:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._parser.feed(data)
        try:
            events = self._parser.read_events()
        except ParseError as error:
            log.error("The server of %s sent malformed XML: %s", self.jid, error)
            self.abort()
            return
        for event, xml in events:
            if xml is self._root:
                self.abort()
            elif event == "end":
                self._read(xml)
        self._root.clear()

    def connection_lost(self, exception: Exception | None) -> None:
        self.transport = None
        del self._parser
        self.closed.set()
        if self.on_closed:
            self.on_closed()

    def _take_over(self, negotiation: Negotiation) -> None:
        assert negotiation.transport
        assert negotiation.xml_root is not None
        self.jid, self.transport = negotiation.boundjid.full, negotiation.transport
        self._parser, self._root = cast("StreamParser", negotiation.parser), negotiation.xml_root
        self.transport.set_protocol(self)

    def _read(self, xml: Element) -> None:
        if xml.tag == STREAM_ERROR:
            self.refusal = read_stream_error(xml)
        else:
            self._receive(xml)
