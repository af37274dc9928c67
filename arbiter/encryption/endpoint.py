"""The arbiter's interface to OMEMO: it decrypts what comes to `play@`, and encrypts what the outbox passes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from arbiter.encryption.conversations import Conversation, Conversations
from arbiter.encryption.hall_keys import HallKeys
from arbiter.encryption.key_lookups import KeyLookups
from arbiter.encryption.personal_data import EncryptionData
from arbiter.encryption.plain_lines import PlainLines
from arbiter.encryption.publishing import Publishing
from arbiter.encryption.reader import Reader
from arbiter.encryption.writer import Writer
from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData
from arbiter.live.index import TableIndex
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.encrypted_players import EncryptedPlayers, has_omemo
from arbiter.outbound.message_types import Secret
from arbiter.store.journal import Journal
from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp import omemo_xml
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal, Text
from tablehall.wire import address

MESSAGES = Allowance.of(
    "encrypted", Text.in_context("too many", "encrypted messages"), account=50, domain=750, seconds=5
)
KEY_SWEEP_SECONDS = 3600

Deliver = Callable[[Stanza, bool], None]
"""Is given a message in the clear, and whether it came encrypted."""


@dataclass(eq=False)
class Encryption(Feature):
    limits: Allowances
    journal: Journal
    addresses: Addresses
    encrypted: EncryptedPlayers
    tables: TableIndex
    plain_lines: PlainLines
    hall_keys: HallKeys
    conversations: Conversations
    writer: Writer
    key_lookups: KeyLookups
    publishing: Publishing
    reader: Reader

    @cached_property
    def is_here(self) -> bool:
        """Whether this arbiter speaks OMEMO: it has `play@`, and the extra is installed."""
        return self.addresses.arbiter == self.addresses.lobby_arbiter and has_omemo()

    def personal_data(self) -> Sequence[PersonalData]:
        return [EncryptionData(self._erased)]

    def tend_keys(self) -> None:
        """Makes the hall's identity if it has none, so that its fingerprint can be shown, and deletes spent keys."""
        if self.is_here and self.journal.is_loaded:
            self.hall_keys.identity()
            self.hall_keys.sweep()

    def take_iq(self, iq: Stanza) -> bool:
        """Returns whether this is a request for the hall's keys, which is then answered or refused."""
        return self._is_for_us(iq) and self.publishing.take(iq)

    def take_response(self, stanza: Stanza) -> None:
        """Is given an IQ's result or error, which may answer a request for someone's keys."""
        self.key_lookups.take_answer(stanza)

    def take_event(self, message: Stanza) -> bool:
        """Returns whether this tells of a change to someone's devices."""
        if not (self._is_for_us(message) and omemo_xml.announces_devices(message)):
            return False
        account = message.sender
        is_wanted = self.journal.is_loaded and not address.resource(account) and account in self.encrypted
        if is_wanted and self.limits.charge_if_allowed(MESSAGES, account):
            self.conversations.run(account, partial(self.key_lookups.follow, listing=message))
        return True

    def take_message(self, message: Stanza, deliver: Deliver) -> None:
        """Delivers a chat message, decrypted if need be, and after any earlier one from the same account."""
        account = address.bare(message.sender)
        is_encrypted = self._is_for_us(message) and omemo_xml.is_encrypted(message)
        if not (is_encrypted or ((conversation := self.conversations.get(account)) and conversation.jobs)):
            deliver(message, False)
            return
        try:
            self.limits.charge(MESSAGES, account, is_urgent=lambda: bool(self.tables.open_of(account)))
        except Refusal as refusal:
            self.plain_lines.limited(message.sender, refusal)
            return

        def read(conversation: Conversation) -> None:
            if opened := self.reader.read(conversation, message) if is_encrypted else message:
                deliver(opened, is_encrypted)

        self.conversations.run(account, read)

    def note_manner(self, account: str, is_encrypted: bool) -> None:
        """Records whether someone's latest message was encrypted. From now on the hall answers them in the same way."""
        if self.journal.is_loaded:
            self.encrypted.record(account, is_encrypted)

    def welcome(self, account: str, us: str) -> None:
        """Gives the hall's list of devices to a contact, as their client expects at each login."""
        if self.is_here and us == self.addresses.play:
            self.publishing.push(account)

    def send(self, secret: Secret) -> None:
        """Sends words encrypted, or else a plain line that says that it cannot."""

        def write(conversation: Conversation) -> None:
            conversation.held.append(secret)
            self.key_lookups.refresh(conversation)
            self.writer.release(conversation)

        if self.is_here:
            self.conversations.run(address.bare(secret.to), write)
        else:
            self.plain_lines.lobby_away(secret.to)

    def _is_for_us(self, stanza: Stanza) -> bool:
        return self.is_here and address.bare(stanza.to) == self.addresses.play

    def _erased(self, account: str) -> None:
        self.encrypted.record(account, False)
        self.conversations.erase(account)
