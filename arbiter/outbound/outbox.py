"""The one way out. Every message that the arbiter sends passes here as a value that names its recipient."""

from collections.abc import Callable, Iterable
from typing import NewType

from arbiter.outbound.message_types import Message
from arbiter.outbound.xml_rendering import Renderer
from arbiter.store.journal import Journal
from tablehall.wire.xml import Xml

Rendered = NewType("Rendered", list[Xml])


class Outbox:
    def __init__(self, renderer: Renderer, journal: Journal, write: Callable[[Xml], None]) -> None:
        """`write` puts a stanza on the connection to the XMPP server."""
        self._renderer, self._journal, self._write = renderer, journal, write

    def send(self, message: Message) -> None:
        """Sends a message once all that was written before it is stored. If that commit fails, it is dropped."""
        self._journal.speak(self._render(message))

    def send_now(self, message: Message) -> None:
        """Sends a message that tells nothing of the hall's state, such as a ping, without waiting for a commit."""
        self._write(self._render(message))

    def prepare(self, messages: Iterable[Message]) -> Rendered:
        """The first half of `send`, for a caller that must know that all can be rendered before it stores anything."""
        return Rendered([*map(self._render, messages)])

    def release(self, rendered: Rendered) -> None:
        """The second half of `send`."""
        for stanza in rendered:
            self._journal.speak(stanza)

    def _render(self, message: Message) -> Xml:
        return self._renderer.render(message)
