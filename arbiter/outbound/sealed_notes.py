"""Encrypts the notes between arbiters that hold the words or the cards of someone who plays encrypted.

They cross the hall's XMPP server, which may log them. The key comes from the component secret, which that server knows
too. So this keeps cards out of its logs and off the network, and not from an operator who sets out to read them.
"""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from arbiter.outbound.encrypted_players import EncryptedPlayers
from components.runtime.config.settings import Settings
from components.runtime.xmpp import notes
from components.runtime.xmpp.keys import derived_key
from components.runtime.xmpp.notes import Note

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE_BYTES = 12


class Sealed(Note):
    """Arbiter to arbiter: another note, encrypted by AES-GCM."""

    inner_kind: str
    box: str
    """The nonce and the ciphertext, in base64."""


@dataclass(eq=False)
class NoteSealing:
    settings: Settings
    encrypted: EncryptedPlayers

    def sealer(self, person: str | None) -> Callable[[Note], Note] | None:
        """What seals a note that is from or for this person. None unless they play encrypted."""
        return self._seal if person and person in self.encrypted else None

    def open(self, sealed: Sealed) -> Note:
        box = b64decode(sealed.box)
        json = self._cipher.decrypt(box[:_NONCE_BYTES], box[_NONCE_BYTES:], sealed.inner_kind.encode())
        return notes.parse(sealed.inner_kind, json)

    def _seal(self, note: Note) -> Sealed:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        box = nonce + self._cipher.encrypt(nonce, note.model_dump_json().encode(), note.kind.encode())
        return Sealed(inner_kind=note.kind, box=b64encode(box).decode())

    @cached_property
    def _cipher(self) -> "AESGCM":
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # Most arbiters never need its memory.

        return AESGCM(derived_key(self.settings, "notes"))
