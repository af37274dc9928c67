"""The one way out. Every message that the arbiter sends passes here as a value that names its recipient."""

from collections.abc import Callable, Container, Iterable
from typing import cast

from arbiter.outbound.message_types import ChatNotice, ChatUpdate, Message, Secret
from arbiter.outbound.splitting import split
from arbiter.outbound.xml_rendering import Renderer
from arbiter.store.journal import Journal
from components.runtime.xmpp.sizes import MOST_STANZA_BYTES, fits
from tablehall.wire.xml import Xml

MOST_BYTES = MOST_STANZA_BYTES - 2048  # A sibling that passes a message on adds addresses and ids of its own.

_CHAT = frozenset({ChatNotice, ChatUpdate})


class Rendered(list[Xml]):
    """Stanzas, and beside them what is still to be encrypted. That waits until it is sure to be sent."""

    secrets: tuple[Secret, ...] = ()


class Outbox:
    def __init__(
        self,
        renderer: Renderer,
        journal: Journal,
        write: Callable[[Xml], None],
        encrypted: Container[str],
        encrypt: Callable[[Secret], None],
    ) -> None:
        """`write` puts a stanza on the connection to the XMPP server. `encrypt` sends chat to those in `encrypted`."""
        self._renderer, self._journal, self._write = renderer, journal, write
        self._encrypted, self._encrypt = encrypted, encrypt

    def send(self, message: Message) -> None:
        """Sends a message once all that was written before it is stored. If that commit fails, it is dropped."""
        self.release(self._render((message,), must_fit=False))

    def send_now(self, message: Message) -> None:
        """Sends a message that tells nothing of the hall's state, such as a ping, without waiting for a commit.

        It is not for chat, which may have to be encrypted, and so wait for the commit of its ratchet.
        """
        for stanza in self._render((message,), must_fit=False):
            self._write(stanza)

    def prepare(self, messages: Iterable[Message]) -> Rendered:
        """The first half of `send`, for a caller that must know that all can be rendered before it stores anything.

        Raises `ValueError` if a message is too large however it is split.
        """
        return self._render(messages, must_fit=True)

    def release(self, rendered: Rendered) -> None:
        """The second half of `send`."""
        self._journal.speak(*rendered)
        for secret in rendered.secrets:
            self._encrypt(secret)

    def _render(self, messages: Iterable[Message], *, must_fit: bool) -> Rendered:
        """Each message in as many stanzas as it needs. Unless it `must_fit`, what cannot is left for the size guard."""
        stanzas = Rendered()
        for message in messages:
            if type(message) in _CHAT and self._is_secret(chat := cast("ChatNotice | ChatUpdate", message)):
                stanzas.secrets += (*self._renderer.secrets(chat),)
            elif fits(stanza := self._renderer.render(message), MOST_BYTES):
                stanzas.append(stanza)
            elif parts := split(message):
                stanzas += self._render(parts, must_fit=must_fit)
            elif must_fit:
                raise ValueError(f"a {type(message).__name__} is too large for a stanza")
            else:
                stanzas.append(stanza)
        return stanzas

    def _is_secret(self, message: ChatNotice | ChatUpdate) -> bool:
        is_exempt = isinstance(message, ChatNotice) and (message.in_clear or not message.has_body)
        return message.to in self._encrypted and not is_exempt
