"""A component's connection to the XMPP server (XEP-0114), which reconnects when it is lost or dead."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import ComponentXMPP

from components.runtime.config.settings import Xmpp
from components.runtime.xmpp.link_watch import TICK_SECONDS, LinkWatch
from tablehall import Failure, UsageError
from tablehall.wire.parser import StreamParser
from tablehall.wire.xml import Encoded, Xml, element

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
HANDSHAKE_SECONDS = 10
CONFLICT_SECONDS = 10  # How long a server may take to notice that an earlier process on our address is dead.
GRACE_SECONDS = 2  # After the server has greeted a new connection, for it to send on the old one too.
RECENT_SECONDS = 0.1
MOST_UNREAD_BYTES = 64 << 20
_STREAM_ERROR = "{http://etherx.jabber.org/streams}error"

Send = Callable[[Xml | Encoded], None]


class _Stream(ComponentXMPP):
    """slixmpp's stream and handshake. Stanzas bypass its stanza objects and its roster, which remembers every JID."""

    def __init__(
        self, jid: str, secret: str, receive: Callable[[list[Element]], None], ready: Callable[[], None]
    ) -> None:
        super().__init__(jid, secret)  # type: ignore[no-untyped-call]
        self.deliver, self.ready = receive, ready
        self.accepted = False
        self.refusal: str | None = None
        self.closed = asyncio.Event()
        self._arrived: list[Element] = []

    def init_parser(self) -> None:
        super().init_parser()
        self.parser = StreamParser()  # type: ignore[assignment]

    def start_stream_handler(self, xml: Element) -> None:
        super().start_stream_handler(xml)  # type: ignore[no-untyped-call]
        self.send_raw(str(self.waiting_queue.get_nowait()[0]))

    def data_received(self, data: bytes | str) -> None:
        """Parses every stanza in the data before it delivers any, so each step's code stays in the CPU's cache."""
        super().data_received(data)
        arrived, self._arrived = self._arrived, []
        self.deliver(arrived)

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


def _resume(transport: asyncio.Transport) -> None:
    if not transport.is_closing():
        transport.resume_reading()


class Connection:
    """A connection that hands each incoming stanza to `receive`, and writes outgoing ones in batches.

    It calls `changed` with True when the server accepts the component, and with False when the connection is lost.
    It calls `silent` as a `LinkWatch` does.
    """

    def __init__(
        self,
        jid: str,
        server: Xmpp,
        receive: Callable[[Element], None],
        changed: Callable[[bool], None],
        silent: Callable[[float | None], None],
    ) -> None:
        self._jid, self._server, self._receive, self._changed = jid, server, receive, changed
        self._silent, self._echo_stanza = silent, element("message", from_=jid, to=jid, id="echo").encode()
        self.watch = LinkWatch(self._echo, silent)
        self._heard_at = 0.0
        self._stream: _Stream | None = None
        self._unsent = bytearray()
        self.gate: Callable[[Callable[[], None]], None] = lambda write: write()
        """Is handed the function that writes a batch. It may put off calling it, but must keep batches in order."""

    def send(self, stanza: Xml | Encoded) -> None:
        """Queues a stanza, to be written with all others from this turn of the event loop. Drops it if offline."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent += stanza.encode() if isinstance(stanza, str) else stanza

    def backlog(self) -> int:
        """The bytes that have been sent, and that the system has not yet taken for the server."""
        transport = self._stream and self._stream.transport
        return len(self._unsent) + (transport.get_write_buffer_size() if transport else 0)

    def is_confirmed(self) -> bool:
        """Whether the server has sent something just now. If not, it is asked to, so that the next call may be True."""
        if time.monotonic() - self._heard_at < RECENT_SECONDS:
            return True
        if not self.watch.is_silent:
            self._echo()
        return False

    def _echo(self) -> None:
        self._write(self._echo_stanza)

    def _deliver(self, arrived: list[Element]) -> None:
        others = [xml for xml in arrived if xml.get("from") != self._jid]
        self._heard_at = time.monotonic()
        self.watch.hear(echo=len(others) < len(arrived))
        for xml in others:
            self._receive(xml)

    def rest(self, seconds: float) -> None:
        """Reads nothing for a moment, so that what comes meanwhile is taken all at once."""
        transport = self._stream and self._stream.transport
        if transport and transport.is_reading():
            transport.pause_reading()
            asyncio.get_running_loop().call_later(seconds, _resume, transport)

    def _flush(self) -> None:
        data, self._unsent = bytes(self._unsent), bytearray()
        self.gate(lambda: self._write(data))

    def _write(self, data: bytes) -> None:
        stream = self._stream
        if not (data and stream and stream.accepted and stream.transport) or stream.transport.is_closing():
            return
        if stream.transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            log.error("The XMPP server has stopped reading, so the connection is dropped.")
            stream.transport.abort()
        else:
            self.watch.sent_bytes += len(data)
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
        watching: asyncio.Task[None] | None = None

        def ready() -> None:
            nonlocal watching
            patience.reschedule(None)
            self.watch = LinkWatch(self._echo, self._silent)
            watching = asyncio.create_task(self._watch(stream))
            log.info("Connected as %s.", self._jid)
            self._changed(True)

        stream = self._stream = _Stream(self._jid, self._server.secret.get_secret_value(), self._deliver, ready)
        protocol: Any = stream
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS) as patience:
                await loop.create_connection(lambda: protocol, self._server.host, self._server.port)
                await stream.closed.wait()
        except OSError as error:
            log.debug("Cannot connect: %r", error)
        finally:
            if watching:
                watching.cancel()
            self._flush()
            if stream.transport:
                stream.send_raw(stream.stream_footer)
                stream.transport.close()
            self._stream = None
        if stream.accepted:
            self._changed(False)
        return stream

    async def _watch(self, stream: _Stream) -> None:
        """Ticks the watch, and drops a link that carries nothing although the server greets a new connection.

        A server that only hangs greets nobody. Its link is kept, so nothing that is on its way is lost when it wakes.
        """
        async with asyncio.TaskGroup() as tasks:
            trying = None
            while True:
                await asyncio.sleep(TICK_SECONDS)
                self.watch.tick()
                if self.watch.seems_dead and (trying is None or trying.done()):
                    trying = tasks.create_task(self._drop_if_dead(stream))

    async def _drop_if_dead(self, stream: _Stream) -> None:
        if await self._greets_new_connection(stream.stream_header):
            await asyncio.sleep(GRACE_SECONDS)
            if self.watch.seems_dead and stream.transport:
                log.error("The link to the XMPP server is dead, though the server answers. It is dropped.")
                stream.transport.abort()

    async def _greets_new_connection(self, header: str) -> bool:
        """Opens a stream and closes it again. It shows no secret, so it cannot replace the component's link."""
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                reader, writer = await asyncio.open_connection(self._server.host, self._server.port)
                with closing(writer):
                    writer.write(header.encode())
                    return bool(await reader.read(1))
        except OSError:
            return False
