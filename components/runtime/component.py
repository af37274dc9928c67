"""The base class of login, the arbiter and rooms: it connects, dispatches stanzas and runs background tasks."""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Any
from xml.etree.ElementTree import Element

from sqlalchemy.exc import OperationalError

from components.runtime import metrics
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database, cannot_open
from components.runtime.db.heartbeat import Beat, Heartbeat
from components.runtime.languages import Language, Languages, LanguageSet
from components.runtime.refusals import fault
from components.runtime.xmpp import notes
from components.runtime.xmpp.connection import Connection, Send
from components.runtime.xmpp.discovery import INFO_QUERY, NO_SUCH_NODE, Description
from components.runtime.xmpp.errors import AnyError, write_error
from components.runtime.xmpp.notes import Hello, Note
from components.runtime.xmpp.size_guard import guarded, long_address_error
from components.runtime.xmpp.sizes import is_too_long
from components.runtime.xmpp.stanza import Stanza, forget_addresses
from tablehall import Failure, Refusal
from tablehall.wire import address
from tablehall.wire.protocol import CHESSPARK, PING, stanza_error
from tablehall.wire.xml import Xml

log = logging.getLogger(__name__)

FIGURES_SECONDS = 2
ADDRESS_SECONDS = 300
UNHEALTHY_SECONDS = 2  # A link that has not worked for this long is reported.
_MEMBER_NEWS = {f"{{{CHESSPARK}}}member-login": True, f"{{{CHESSPARK}}}member-logout": False}


class Component(ABC):
    """A service with one connection to the XMPP server (XEP-0114). Subclasses implement the `on_` handlers.

    Handlers are plain functions that run to their end, so stanzas take effect in the order in which they arrive. A
    handler may raise a `Refusal` to answer an IQ with it.

    The hall's other components are its siblings, and only a message from a sibling's exact address is read as a note.

    Tests need no server: they pass `send`, and call `receive`.
    """

    def __init__(self, jid: str, settings: Settings, send: Send | None = None) -> None:
        self.jid, self.settings = jid, settings
        self.languages = Languages(settings)
        self._siblings = {*settings.component_jids} - {jid}
        self._connection = Connection(
            self.jid, settings.xmpp, self.receive, self._connection_changed, self._silence_changed
        )
        self._is_connected = False
        self._heartbeat = Heartbeat(jid.partition(".")[0], self._beat)
        self._figures = -math.inf, ""
        self._failures: asyncio.Queue[Failure] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self.send = guarded(send or self._connection.send)

    async def run(self) -> None:
        """Serves until it is cancelled, or until its connection or a background task raises a `Failure`."""
        try:
            await self.start()
        except OperationalError as error:
            raise cannot_open(self.settings.database, error) from None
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
            await self.stop()  # While still connected, so that what it sends at shutdown is delivered.
            connection.cancel()
            failed.cancel()
            await asyncio.gather(connection, failed, return_exceptions=True)

    def _beat(self) -> Beat:
        """The next heartbeat: the component's trouble, if any, and metrics that are at most `FIGURES_SECONDS` old."""
        if (now := time.monotonic()) >= self._figures[0] + FIGURES_SECONDS:  # They cost more than the rest of a beat.
            self._figures = now, metrics.figures(self.levels() | {metrics.TASKS: len(asyncio.all_tasks())})
        return Beat(self.trouble(), self._figures[1])

    def _connection_changed(self, up: bool) -> None:
        self._is_connected = up
        self.languages.may_be_stale |= up
        self._heartbeat.hurry()
        self.on_connection(up)

    def _silence_changed(self, seconds: float | None) -> None:
        self._heartbeat.hurry()
        self.on_silence(seconds)

    @property
    def is_unheard(self) -> bool:
        """Whether the link is open, but carries nothing just now."""
        return self._connection.watch.is_silent

    def trouble(self) -> str | None:
        """Why the component cannot serve just now, or None if it can. `/healthz` shows this."""
        if not self._is_connected:
            return "has lost the XMPP server"
        if self._connection.watch.seconds_lost >= UNHEALTHY_SECONDS:
            return "gets no answer from the XMPP server"
        return None

    def levels(self) -> dict[metrics.Level, float]:
        """The current values of the component's gauges, for `/metrics`."""
        return {}

    async def start(self) -> None:  # noqa: B027
        """Loads what is stored, before the first connection."""

    async def stop(self) -> None:
        """Cancels the background tasks, and waits for them to end."""
        for task in (tasks := list(self._tasks)):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def follow_languages(self, database: Database) -> None:
        """Reads each account's language, and keeps that up to date. An arbiter does so through its journal instead."""
        await self.languages.reload(database.browse)
        self.spawn(self.languages.follow(database))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs work in the background. A `Failure` in it stops the component, and any other exception is logged."""

        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if isinstance(error := None if task.cancelled() else task.exception(), Failure):
                self._failures.put_nowait(error)
            elif error:
                log.error("A background task failed.", exc_info=error)

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)

    def every(self, seconds: float, work: Callable[[], None]) -> None:
        """Calls `work` at this interval until the component stops. An exception is logged, and the calls go on."""

        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    work()
                except Exception:
                    log.exception("A periodic task failed.")

        self.spawn(repeat())

    def note(self, sibling: str, note: Note) -> Xml:
        """The message that carries a note to a sibling. The caller sends it."""
        return notes.message(self.jid, sibling, note)

    def receive(self, xml: Element) -> None:
        """Passes an incoming stanza to its handler.

        If the handler raises, an IQ request is answered with an error. Any exception but a `Refusal` is also logged.
        """
        if (stanza := Stanza.read(xml)) is None:
            return
        metrics.STANZAS.inc()
        if is_too_long(stanza.sender) and stanza.sender not in self._siblings:
            if answer := long_address_error(stanza, self.language_for(stanza)):
                self.send(answer)
            return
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
        """Sends the answer to an IQ that `on_iq` did not handle, such as a ping."""
        self.send(answer)

    def refuse(self, iq: Stanza, refusal: Refusal) -> None:
        """Answers a request whose handler has raised."""
        self.send_error(iq, refusal)

    def send_error(self, stanza: Stanza, error: AnyError) -> None:
        self.send(stanza.error(write_error(error, self.language_for(stanza))))

    def language_for(self, stanza: Stanza) -> Language:
        """The language in which a stanza is answered."""
        return self.languages.of(address.bare(stanza.sender), stanza.language)

    def _answer(self, iq: Stanza) -> None:
        """Offers an IQ request to `on_iq`, and otherwise answers a ping or disco#info, and refuses the rest."""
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
                self._hear_note(message.sender, notes.read(payload))
            elif payload.tag in _MEMBER_NEWS and message.sender == self.settings.login_jid:
                self.on_member(payload.attrib["jid"], _MEMBER_NEWS[payload.tag])

    def _hear_note(self, sibling: str, note: Note) -> None:
        if isinstance(note, LanguageSet):
            self.languages.put(note.jid, note.wishes)
            if not self.languages.is_ready(note.jid):
                self.spawn(self.languages.load(note.jid))
        else:
            self.languages.may_be_stale |= isinstance(note, Hello)
            self.on_note(sibling, note)

    @abstractmethod
    def describe(self, iq: Stanza) -> Description:
        """Returns the disco#info of the address to which the IQ was sent."""

    @abstractmethod
    def on_connection(self, up: bool) -> None:
        """Called with True when the XMPP server accepts the component, and with False when the connection is lost."""

    @abstractmethod
    def on_note(self, sibling: str, note: Note) -> None:
        """Handles a note. `sibling` is the address of the component that sent it."""

    @abstractmethod
    def on_message(self, message: Stanza) -> None:
        """Handles a message that is not an error and does not come from a sibling."""

    @abstractmethod
    def on_presence(self, presence: Stanza) -> None:
        """Handles a presence that is not an error."""

    @abstractmethod
    def on_response(self, stanza: Stanza) -> None:
        """Handles an IQ's result, or an error stanza of any kind, such as a bounce. It must not be answered."""

    def on_iq(self, iq: Stanza) -> bool:
        """Handles an IQ request. Returns True if the subclass has answered it or will, and False if it leaves it."""
        return False

    def on_silence(self, seconds: float | None) -> None:  # noqa: B027
        """Called with the seconds for which the link has carried nothing, and with None when it works again."""

    def on_member(self, jid: str, online: bool) -> None:  # noqa: B027
        """Called when login publishes a `member-login` (online) or a `member-logout` for this full JID."""
