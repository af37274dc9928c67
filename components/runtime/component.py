"""What login, the arbiter and rooms share: sorting stanzas, trusting only siblings, and the IQs that all answer."""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Any
from xml.etree.ElementTree import Element

from components.runtime import metrics
from components.runtime.config.settings import Settings
from components.runtime.db.heartbeat import Beat, Heartbeat
from components.runtime.refusals import fault
from components.runtime.xmpp import notes
from components.runtime.xmpp.connection import Connection, Send
from components.runtime.xmpp.discovery import INFO_QUERY, NO_SUCH_NODE, Description
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.stanza import Stanza, forget_addresses
from tablehall import Failure, Refusal
from tablehall.wire.protocol import CHESSPARK, PING, stanza_error, write_refusal
from tablehall.wire.xml import Xml

log = logging.getLogger(__name__)

FIGURES_SECONDS = 2
ADDRESS_SECONDS = 300
_MEMBER_NEWS = {f"{{{CHESSPARK}}}member-login": True, f"{{{CHESSPARK}}}member-logout": False}


class Component(ABC):
    """Handlers are plain functions that run to their end, so stanzas take effect in the order that they arrive.

    A handler may raise a `Refusal` to answer an IQ with it. Tests pass `send`, and call `receive`.
    """

    def __init__(self, jid: str, settings: Settings, send: Send | None = None) -> None:
        self.jid, self.settings = jid, settings
        self._siblings = {*settings.component_jids} - {jid}
        self._connection = Connection(self.jid, settings.xmpp, self.receive, self._connection_changed)
        self._is_connected = False
        self._heartbeat = Heartbeat(jid.partition(".")[0], self._beat)
        self._figures = -math.inf, ""
        self._failures: asyncio.Queue[Failure] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self.send = send or self._connection.send

    async def run(self) -> None:
        """Serves until it is cancelled, or until its connection or a background task raises a `Failure`."""
        await self.start()
        self.spawn(self._heartbeat.run(self.settings.database))
        self.every(ADDRESS_SECONDS, forget_addresses)
        connection = asyncio.create_task(self._connection.run())
        failed = asyncio.create_task(self._failures.get())
        try:
            await asyncio.wait((connection, failed), return_when=asyncio.FIRST_COMPLETED)
            if failed.done():
                raise failed.result()
            connection.result()
        finally:
            await self.stop()  # While still connected, so that last words get out.
            connection.cancel()
            failed.cancel()
            await asyncio.gather(connection, failed, return_exceptions=True)

    def _beat(self) -> Beat:
        if (now := time.monotonic()) >= self._figures[0] + FIGURES_SECONDS:  # They cost more than the rest of a beat.
            self._figures = now, metrics.figures(self.levels() | {metrics.TASKS: len(asyncio.all_tasks())})
        return Beat(self.trouble(), self._figures[1])

    def _connection_changed(self, up: bool) -> None:
        self._is_connected = up
        self._heartbeat.hurry()
        self.on_connection(up)

    def trouble(self) -> str | None:
        """Why it cannot serve just now, for `/healthz`."""
        return None if self._is_connected else "has lost the XMPP server"

    def levels(self) -> dict[metrics.Level, float]:
        """Its gauges, for `/metrics`."""
        return {}

    async def start(self) -> None:  # noqa: B027
        """Loads what is stored, before the first connection."""

    async def stop(self) -> None:
        for task in (tasks := list(self._tasks)):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs work in the background until it ends or the component stops, and logs its failure."""

        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if isinstance(error := None if task.cancelled() else task.exception(), Failure):
                self._failures.put_nowait(error)
            elif error:
                log.error("A background task failed.", exc_info=error)

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)

    def every(self, seconds: float, work: Callable[[], None]) -> None:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    work()
                except Exception:
                    log.exception("A periodic task failed.")

        self.spawn(repeat())

    def note(self, sibling: str, note: Note) -> Xml:
        return notes.message(self.jid, sibling, note)

    def receive(self, xml: Element) -> None:
        if (stanza := Stanza.read(xml)) is None:
            return
        metrics.STANZAS.inc()
        asks = stanza.kind == "iq" and stanza.type in ("get", "set")
        try:
            if asks:
                self._answer(stanza)
            elif stanza.kind == "iq" or stanza.type == "error":
                self.on_response(stanza)
            elif stanza.kind == "presence":
                self.on_presence(stanza)
            elif stanza.sender in self._siblings:
                self._hear_sibling(stanza)
            elif stanza.kind == "message":
                self.on_message(stanza)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else fault()
            metrics.REFUSALS.labels(refusal.condition).inc()
            if refusal is not error:
                log.exception("Failed on a %s from %r.", stanza.kind, stanza.sender)
            if asks:
                self.refuse(stanza, refusal)

    def reply(self, iq: Stanza, answer: Xml) -> None:
        """Sends the answer to a request that the component has left to this class, such as a ping."""
        self.send(answer)

    def refuse(self, iq: Stanza, refusal: Refusal) -> None:
        """Answers a request whose handler has raised."""
        self.send(iq.error(write_refusal(refusal)))

    def _answer(self, iq: Stanza) -> None:
        if self.on_iq(iq):
            return
        if iq.type == "get" and iq.query == f"{{{PING}}}ping":
            self.reply(iq, iq.result())
        elif iq.type == "get" and iq.query == INFO_QUERY:
            description, node = self.describe(iq), iq.xml[0].get("node")
            self.reply(iq, iq.result(description.info(node)) if description.has_node(node) else iq.error(NO_SUCH_NODE))
        else:
            self.reply(iq, iq.error(stanza_error("cancel", "service-unavailable")))

    def _hear_sibling(self, message: Stanza) -> None:
        for payload in message.xml:
            if payload.tag == notes.TAG:
                self.on_note(message.sender, notes.read(payload))
            elif payload.tag in _MEMBER_NEWS and message.sender == self.settings.login_jid:
                self.on_member(payload.attrib["jid"], _MEMBER_NEWS[payload.tag])

    @abstractmethod
    def describe(self, iq: Stanza) -> Description:
        """The disco#info of the address that was asked."""

    @abstractmethod
    def on_connection(self, up: bool) -> None:
        """The server has accepted the component, or has been lost."""

    @abstractmethod
    def on_note(self, sibling: str, note: Note) -> None:
        """A note from the exact address of a sibling."""

    @abstractmethod
    def on_message(self, message: Stanza) -> None:
        """A message from anyone but a sibling, and not an error."""

    @abstractmethod
    def on_presence(self, presence: Stanza) -> None:
        """A presence that is not an error."""

    @abstractmethod
    def on_response(self, stanza: Stanza) -> None:
        """An IQ's result, or an error of any kind, such as a bounce. Never answer one."""

    def on_iq(self, iq: Stanza) -> bool:
        """Returns whether it has taken a request upon itself."""
        return False

    def on_member(self, jid: str, online: bool) -> None:  # noqa: B027
        """Login has published a `member-login` or a `member-logout` for this full JID."""
