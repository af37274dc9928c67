"""The one way out. Every message that the arbiter sends passes here as a value that names its recipient."""

from collections.abc import Callable, Iterable
from typing import NewType

from arbiter.outbound.message_types import Message
from arbiter.outbound.splitting import split
from arbiter.outbound.xml_rendering import Renderer
from arbiter.store.journal import Journal
from components.runtime.xmpp.sizes import MOST_STANZA_BYTES, fits
from tablehall.wire.xml import Xml

MOST_BYTES = MOST_STANZA_BYTES - 2048  # A sibling that passes a message on adds addresses and ids of its own.

Rendered = NewType("Rendered", list[Xml])


class Outbox:
    def __init__(self, renderer: Renderer, journal: Journal, write: Callable[[Xml], None]) -> None:
        """`write` puts a stanza on the connection to the XMPP server."""
        self._renderer, self._journal, self._write = renderer, journal, write

    def send(self, message: Message) -> None:
        """Sends a message once all that was written before it is stored. If that commit fails, it is dropped."""
        self._journal.speak(*self._render((message,), must_fit=False))

    def send_now(self, message: Message) -> None:
        """Sends a message that tells nothing of the hall's state, such as a ping, without waiting for a commit."""
        for stanza in self._render((message,), must_fit=False):
            self._write(stanza)

    def prepare(self, messages: Iterable[Message]) -> Rendered:
        """The first half of `send`, for a caller that must know that all can be rendered before it stores anything.

        Raises `ValueError` if a message is too large however it is split.
        """
        return Rendered(self._render(messages, must_fit=True))

    def release(self, rendered: Rendered) -> None:
        """The second half of `send`."""
        self._journal.speak(*rendered)

    def _render(self, messages: Iterable[Message], *, must_fit: bool) -> list[Xml]:
        """Each message in as many stanzas as it needs. Unless it `must_fit`, what cannot is left for the size guard."""
        stanzas = []
        for message in messages:
            if fits(stanza := self._renderer.render(message), MOST_BYTES):
                stanzas.append(stanza)
            elif parts := split(message):
                stanzas += self._render(parts, must_fit=must_fit)
            elif must_fit:
                raise ValueError(f"a {type(message).__name__} is too large for a stanza")
            else:
                stanzas.append(stanza)
        return stanzas
