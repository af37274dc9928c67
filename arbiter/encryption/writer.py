"""Encrypts the messages of a conversation for all its devices, and sends them once their ratchets are stored."""

from collections.abc import Mapping
from dataclasses import dataclass

from arbiter.encryption.conversations import Conversation, Conversations
from arbiter.encryption.devices import Device
from arbiter.encryption.hall_keys import HallKeys
from arbiter.encryption.libraries import cipher
from arbiter.encryption.plain_lines import PlainLines
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Boilerplate, Secret
from arbiter.outbound.outbox import Outbox
from components.runtime.languages import Languages
from components.runtime.xmpp.omemo_xml import write_message
from components.runtime.xmpp.stanza import new_id
from tablehall import Text

MOST_BYTES = 180_000  # In base64, and with a key for each device, that still fits in a stanza.
_FALLBACK = Text("This message is encrypted with OMEMO. To play without encryption, write to the hall without it.")


@dataclass(eq=False)
class Writer:
    addresses: Addresses
    languages: Languages
    outbox: Outbox
    plain_lines: PlainLines
    hall_keys: HallKeys
    conversations: Conversations

    def release(self, conversation: Conversation) -> None:
        """Sends the first message that is held, unless it is to wait for keys, and queues the same for the next."""
        held, devices = conversation.held, conversation.devices.active
        if not held or (conversation.requests and (conversation.waits_for_keys or not devices)):
            return
        if not devices:
            held.clear()
            self.plain_lines.undeliverable(conversation.account)
            return
        for part in _parts(held.popleft()):
            self._encrypt(conversation, devices, part)
        if held:
            self.conversations.run(conversation.account, self.release)

    def send_keys(self, conversation: Conversation, device: int) -> None:
        """Sends one device an empty message, which starts a new session or confirms the one that it has begun."""
        self._encrypt(
            conversation, {device: conversation.devices.by_id[device]}, Secret(conversation.account, new_id(), "")
        )

    def _encrypt(self, conversation: Conversation, devices: Mapping[int, Device], secret: Secret) -> None:
        sessions = {id: device.sessions[0] for id, device in devices.items()}
        envelope, after = cipher.encrypt(self.hall_keys.identity().device, sessions, _encoded(secret.body))
        for device, session in zip(devices.values(), after, strict=True):
            device.sessions[0] = session
        self.conversations.save(conversation)
        fallback = self.languages.words_for(conversation.account, _FALLBACK)
        self.outbox.send(
            Boilerplate(secret.to, write_message(envelope, self.addresses.play, secret.to, secret.id, fallback))
        )


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _parts(secret: Secret) -> list[Secret]:
    if len(_encoded(body := secret.body)) <= MOST_BYTES:
        return [secret]
    half = len(body) // 2
    return _parts(secret._replace(body=body[:half])) + _parts(secret._replace(body=body[half:], id=new_id()))
