"""A component's connection to the XMPP server (XEP-0114), which reconnects when it is lost."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import ComponentXMPP

from components.runtime.config.settings import Xmpp
from tablehall import Failure, UsageError
from tablehall.wire.xml import Encoded, Xml

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
HANDSHAKE_SECONDS = 10
CONFLICT_SECONDS = 10  # How long a server may take to notice that an earlier process on our address is dead.
MOST_UNREAD_BYTES = 64 << 20
_STREAM_ERROR = "{http://etherx.jabber.org/streams}error"

Send = Callable[[Xml | Encoded], None]


class _Stream(ComponentXMPP):
    """slixmpp's stream and handshake. Stanzas bypass its stanza objects and its roster, which remembers every JID."""

    def __init__(self, jid: str, secret: str, receive: Callable[[Element], None], ready: Callable[[], None]) -> None:
        super().__init__(jid, secret)  # type: ignore[no-untyped-call]
        self.deliver, self.ready = receive, ready
        self.accepted = False
        self.refusal: str | None = None
        self.closed = asyncio.Event()
        self._arrived: list[Element] = []

    def start_stream_handler(self, xml: Element) -> None:
        super().start_stream_handler(xml)  # type: ignore[no-untyped-call]
        self.send_raw(str(self.waiting_queue.get_nowait()[0]))

    def data_received(self, data: bytes | str) -> None:
        """Parses every stanza in the data before it delivers any, so each step's code stays in the CPU's cache."""
        super().data_received(data)
        arrived, self._arrived = self._arrived, []
        for xml in arrived:
            self.deliver(xml)

    def _spawn_event(self, xml: Element) -> None:
        if xml.tag == _STREAM_ERROR:
            self.refusal = xml[0].tag.rpartition("}")[2] if len(xml) else "undefined-condition"
        elif self.accepted:
            self._arrived.append(xml)
        elif xml.tag.endswith("}handshake"):
            self.accepted = True
            self.ready()

    def connection_lost(self, exception: BaseException | None) -> None:
        super().connection_lost(exception)
        self.closed.set()


class Connection:
    """A connection that hands each incoming stanza to `receive`, and writes outgoing ones in batches.

    It calls `changed` with True when the server accepts the component, and with False when the connection is lost.
    """

    def __init__(
        self, jid: str, server: Xmpp, receive: Callable[[Element], None], changed: Callable[[bool], None]
    ) -> None:
        self._jid, self._server, self._receive, self._changed = jid, server, receive, changed
        self._stream: _Stream | None = None
        self._unsent: list[bytes] = []
        self.gate: Callable[[Callable[[], None]], None] = lambda write: write()
        """Is handed the function that writes a batch. It may put off calling it, but must keep batches in order."""

    def send(self, stanza: Xml | Encoded) -> None:
        """Queues a stanza, to be written with all others from this turn of the event loop. Drops it if offline."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append(stanza.encode() if isinstance(stanza, str) else stanza)

    def _flush(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        self.gate(lambda: self._write(data))

    def _write(self, data: bytes) -> None:
        stream = self._stream
        if not (data and stream and stream.accepted and stream.transport) or stream.transport.is_closing():
            return
        if stream.transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            log.error("The XMPP server has stopped reading, so the connection is dropped.")
            stream.transport.abort()
        else:
            stream.send_raw(data)

    async def run(self) -> None:
        """Connects, and reconnects after every loss, until cancelled.

        Raises a `Failure` if retrying cannot help: the secret is wrong, the server has no such component, or another
        process is connected at this address.
        """
        loop, where = asyncio.get_running_loop(), f"{self._server.host}:{self._server.port}"
        last_seen, ever_accepted, warned = loop.time(), False, False
        while True:
            stream = await self._session()
            if stream.accepted:
                ever_accepted, warned = True, False
            elif stream.refusal == "not-authorized":
                raise UsageError(f"{where} refused the secret for {self._jid}. Declare it there with this secret.")
            elif stream.refusal == "host-unknown" and not ever_accepted:
                raise UsageError(f"{where} has no component {self._jid}. Add it to the XMPP server's configuration.")
            if stream.refusal != "conflict":
                last_seen = loop.time()
            elif not ever_accepted and loop.time() - last_seen > CONFLICT_SECONDS:
                raise Failure(f"another process is connected to {where} as {self._jid}. Stop that one first.")
            if not warned:
                log.warning("No connection to the XMPP server's component port at %s; trying until there is.", where)
                warned = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _session(self) -> _Stream:
        """Makes one attempt to connect, and returns its stream when that has failed or closed."""
        loop = asyncio.get_running_loop()

        def ready() -> None:
            patience.reschedule(None)
            log.info("Connected as %s.", self._jid)
            self._changed(True)

        stream = self._stream = _Stream(self._jid, self._server.secret.get_secret_value(), self._receive, ready)
        protocol: Any = stream
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS) as patience:
                await loop.create_connection(lambda: protocol, self._server.host, self._server.port)
                await stream.closed.wait()
        except OSError as error:
            log.debug("Cannot connect: %r", error)
        finally:
            self._flush()
            if stream.transport:
                stream.send_raw(stream.stream_footer)
                stream.transport.close()
            self._stream = None
        if stream.accepted:
            self._changed(False)
        return stream
