"""A client's session across connections: it reconnects, keeps the hall's login informed, and matches IQs to answers."""

import asyncio
import contextlib
import itertools
import logging
import platform
import random
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import version
from xml.etree.ElementTree import Element

from tablehall._failure import Failure, UsageError
from tablehall._refusal import Refusal
from tablehall.wire import address
from tablehall.wire.protocol import CHESSPARK, PING, read_refusal, stanza_error
from tablehall.wire.stream import Stream
from tablehall.wire.xml import Xml, element

log = logging.getLogger(__name__)

ANSWER_SECONDS = 10.0
HEARTBEAT_SECONDS = 60.0
_FOR_UPDATE = "u"  # Begins the id of an IQ whose result may hold an update. Other ids are hexadecimal.


def pauses() -> Iterator[float]:
    """Growing waits between tries, in seconds. They are jittered, so that many clients do not all come back at once."""
    pause = 0.1
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(pause * 1.5, 4)


@cache
def _client_info() -> Xml:
    info = {"vender": "Tablehall", "name": "tablehall.Client", "version": version("tablehall"), "os": platform.system()}
    return element("client-info", *(element(key, value) for key, value in info.items()), xmlns=CHESSPARK)


class Session:
    """One account's connection to its server, opened again whenever it is lost.

    `login` is the address of the hall's login component, which is sent presence after each connection and at each
    heartbeat. `on_message` gets every message that is not an error.
    """

    def __init__(
        self,
        jid: str,
        password: str | None,
        server: tuple[str, int] | None,
        login: str,
        on_message: Callable[[Element], None],
    ) -> None:
        self.jid = jid
        self.answer_seconds: float | None = None
        """How long an IQ waits for its answer. None for `ANSWER_SECONDS`."""
        self.heartbeat_seconds: float | None = None
        """The time between heartbeats, from the next one on. None for `HEARTBEAT_SECONDS`."""
        self.on_presence: Callable[[Element], None] | None = None
        self.on_update: Callable[[Element], None] | None = None
        """Gets the result of each IQ that was sent `for_update`, in its place among the messages, however late."""
        self._account, self._password, self._server = jid, password, server
        self._login, self._on_message = login, on_message
        self._stream: Stream | None = None
        self._online = asyncio.Event()
        self._ids = itertools.count()
        self._asked: dict[tuple[str, str], asyncio.Future[Element]] = {}
        self._announcement: asyncio.TimerHandle | None = None
        self._announcement_pauses = pauses()

    async def open(self) -> None:
        """Connects and logs in. Raises a `Failure`, as `Stream.open` does."""
        stream = Stream(self._account, self._password, self._server, self._receive)
        await stream.open()
        self._stream, self.jid = stream, stream.jid
        if self._password:
            self._account = self.jid  # Binding the same resource again makes the server drop our dead session.
        stream.write(element("presence"))
        self._announce()
        self._online.set()

    def close(self) -> None:
        """Closes the stream. Every IQ that awaits an answer is refused as `unavailable`."""
        self._online.clear()
        if self._announcement:
            self._announcement.cancel()
        if self._stream:
            self._stream.close()
            self._stream = None
        for answer in self._asked.values():
            if not answer.done():
                answer.set_exception(Refusal("unavailable", "The connection was lost before the answer came."))

    def abort(self) -> None:
        """Cuts the connection without closing the stream, as a failing network does."""
        if self._stream:
            self._stream.abort()

    async def keep(self, reconnected: Callable[[], None]) -> None:
        """Reconnects an open session whenever it is lost, and calls `reconnected` each time. Runs until cancelled.

        Raises a `UsageError` if trying again cannot help, as after a changed password.
        """
        while stream := self._stream:
            await self._watch(stream)
            self.close()
            if stream.refusal == "conflict":
                raise UsageError(f"another client has logged in as {self.jid}. Give each its own resource.")
            log.info("%s lost its connection; trying until it is back.", self.jid)
            for pause in pauses():
                await asyncio.sleep(pause)
                try:
                    await self.open()
                    break
                except UsageError:
                    raise
                except Failure as failure:
                    log.debug("%s", failure)
            reconnected()

    async def _watch(self, stream: Stream) -> None:
        """Returns when the stream has closed, or when the server has stopped answering."""
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self.heartbeat_seconds or HEARTBEAT_SECONDS):
                    await stream.closed.wait()
                return
            self._announcement_pauses = pauses()
            self._announce()  # The login component may have died before it read the last presence.
            try:
                await self._exchange("get", address.domain(self.jid), element("ping", xmlns=PING))
            except Refusal:
                stream.abort()
                return

    async def ask(self, type: str, to: str, payload: Xml, *, for_update: bool = False) -> Element:
        """Sends an IQ and returns its result. An error, a lost connection or a timeout raises a `Refusal`."""
        answer = await self._exchange(type, to, payload, _FOR_UPDATE if for_update else "")
        if answer.get("type") == "error":
            raise read_refusal(answer)
        return answer

    def give_up(self, to: str) -> None:
        """Refuses as `unavailable` every IQ that awaits an answer from this address."""
        for (asked, _), answer in self._asked.items():
            if asked == to and not answer.done():
                answer.set_exception(Refusal("unavailable", f"{to} has moved before it answered. Try again."))

    async def _exchange(self, type: str, to: str, payload: Xml, id_prefix: str = "") -> Element:
        key = to, f"{id_prefix}{next(self._ids):x}"
        try:
            async with asyncio.timeout(self.answer_seconds or ANSWER_SECONDS):
                await self._online.wait()
                self._asked[key] = asyncio.get_running_loop().create_future()
                self.write(element("iq", payload, type=type, to=to, id=key[1]))
                return await self._asked[key]
        except TimeoutError:
            raise Refusal("unavailable", f"{to} did not answer. Try again in a moment.") from None
        finally:
            self._asked.pop(key, None)

    def write(self, stanza: Xml) -> None:
        if self._stream:
            self._stream.write(stanza)

    def _announce(self) -> None:
        """Logs in to the hall, by direct presence to its login component."""
        if self._announcement:
            self._announcement.cancel()
            self._announcement = None
        self.write(element("presence", _client_info(), to=self._login))

    def _receive(self, stanza: Element) -> None:
        name, kind, sender = stanza.tag.rpartition("}")[2], stanza.get("type"), stanza.get("from", "")
        if name == "message":
            if kind != "error":
                self._on_message(stanza)
        elif name == "iq" and kind in ("get", "set"):
            self._answer(stanza)
        elif name == "iq":
            # A server may leave its own address out.
            answer = self._asked.get((sender or address.domain(self.jid), stanza.get("id", "")))
            if answer and not answer.done():
                answer.set_result(stanza)
            if self.on_update and kind == "result" and stanza.get("id", "").startswith(_FOR_UPDATE):
                self.on_update(stanza)
        elif kind == "error" and sender == self._login and not self._announcement:
            pause = next(self._announcement_pauses)
            self._announcement = asyncio.get_running_loop().call_later(pause, self._announce)
        elif self.on_presence:
            self.on_presence(stanza)

    def _answer(self, iq: Element) -> None:
        pinged = iq.find(f"{{{PING}}}ping") is not None
        error = None if pinged else stanza_error("cancel", "service-unavailable")
        self.write(element("iq", error, type="error" if error else "result", to=iq.get("from"), id=iq.get("id")))
