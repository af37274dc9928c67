"""Decrypts a message. A repeat is dropped, and what cannot be read gets one plain answer and a new session."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b

from arbiter.encryption.conversations import Conversation, Conversations
from arbiter.encryption.devices import Session
from arbiter.encryption.hall_keys import HallKeys
from arbiter.encryption.key_lookups import KeyLookups
from arbiter.encryption.libraries import cipher
from arbiter.encryption.plain_lines import PlainLines
from arbiter.encryption.publishing import Publishing
from arbiter.encryption.writer import Writer
from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp import omemo_xml
from components.runtime.xmpp.omemo_xml import Envelope, Key
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal, Text

NEW_SESSIONS = Allowance.of(
    "new-sessions", Text.in_context("too many", "new encrypted sessions"), account=20, domain=3000, seconds=600
)


@dataclass(eq=False)
class Reader:
    limits: Allowances
    plain_lines: PlainLines
    hall_keys: HallKeys
    conversations: Conversations
    writer: Writer
    key_lookups: KeyLookups
    publishing: Publishing
    unix_time: Callable[[], float]

    def read(self, conversation: Conversation, message: Stanza) -> Stanza | None:
        """The message with its words in the clear. None if it has none, has come before, or has been answered here."""
        try:
            envelope = omemo_xml.read_envelope(message)
        except ValueError:
            self.plain_lines.unreadable(message.sender)
            return None
        key = envelope.keys.get(own := self.hall_keys.identity().device)
        # By content and not by id, which some clients leave out, and others keep when they encrypt a message afresh.
        digest = blake2b((key.data if key else b"") + envelope.iv + envelope.payload, digest_size=8).hexdigest()
        if digest in conversation.devices.digests or not (key or envelope.payload):
            return None
        try:
            text = self._open(conversation, key, envelope) if key else None
        except cipher.RepeatError:
            return None
        except Refusal as refusal:
            self.plain_lines.limited(message.sender, refusal)
            return None
        conversation.devices.remember(digest)
        self.conversations.save_with_answer(conversation)
        if text is None:
            self._heal(conversation, message, envelope, is_for_us=key is not None)
            return None
        self.key_lookups.refresh(conversation, envelope.keys.keys() - {own})
        return omemo_xml.decrypted(message, text.decode(errors="replace")) if text else None

    def _open(self, conversation: Conversation, key: Key, envelope: Envelope) -> bytes | None:
        """The text, or None if it cannot be read. Nothing is changed by a message that cannot."""
        known = conversation.devices.by_id.get(envelope.sender)
        with suppress(cipher.UnreadableError):
            sessions = [
                one for one in (known.sessions if known else ()) if not key.is_exchange or cipher.belongs(key, one)
            ]
            for session in sessions:
                with suppress(cipher.UnreadableError):
                    return self._advance(conversation, envelope, *cipher.decrypt(session, key, envelope), session)
            if key.is_exchange and not sessions:
                self.limits.charge(NEW_SESSIONS, conversation.account)
                text = self._advance(conversation, envelope, *self.hall_keys.accept(key, envelope), None)
                if not text:  # Words get an answer anyway, which tells the device that its session works.
                    self.writer.send_keys(conversation, envelope.sender)
                return text
        return None

    def _advance(
        self, conversation: Conversation, envelope: Envelope, after: Session, text: bytes, before: Session | None
    ) -> bytes:
        conversation.devices.add(envelope.sender).hear(before, after, self.unix_time())
        return text

    def _heal(self, conversation: Conversation, message: Stanza, envelope: Envelope, *, is_for_us: bool) -> None:
        if is_for_us:
            self.key_lookups.renew(conversation, envelope.sender)
        else:
            self.publishing.push(conversation.account)
        if envelope.payload:
            self.plain_lines.unreadable(message.sender)
