"""Signed URLs for pictures of tables. The arbiter hands them out, and the web component serves whoever has one."""

import hmac
import secrets
from typing import NamedTuple

from components.runtime.config.settings import Settings
from components.runtime.xmpp.keys import derived_key
from tablehall.locales import ENGLISH
from tablehall.wire.xml import Xml, element, join

SPECTATOR = "all"
_HTTPS = "https://"


class FileKey(NamedTuple):
    """What decrypts one picture's file, by AES-256-GCM."""

    nonce: bytes
    key: bytes


def picture_url(
    settings: Settings, table: str, number: int, seq: int, seat: int | None, language: str = ENGLISH
) -> str:
    """The URL of a picture of game `number` at update `seq`, as that seat sees it. A seat of None is a spectator."""
    name = picture_name(table, number, seq, seat, language)
    # Clients show the last part as the file's name, so the signature goes before it.
    return f"{settings.web.base}/pictures/{sign(settings, name)}/{name}.png"


def can_encrypt_pictures(settings: Settings) -> bool:
    """Whether clients could fetch an encrypted picture, which they do only by HTTPS."""
    return settings.web.base.startswith(_HTTPS)


def encrypted_picture_url(
    settings: Settings, table: str, number: int, seq: int, seat: int | None, language: str = ENGLISH
) -> str:
    """As `picture_url`, for a file that is served encrypted (XEP-0454). Its key is in the fragment, which clients keep.

    Each URL has a salt, and so a key of its own: a position may be drawn differently after an upgrade or a restore.
    """
    name, salt = picture_name(table, number, seq, seat, language), secrets.token_hex(8)
    signature, (nonce, key) = sign(settings, name, salt), file_key(settings, name, salt)
    path = f"pictures/{signature}/{salt}/{name}.png"
    return f"aesgcm://{settings.web.base.removeprefix(_HTTPS)}/{path}#{nonce.hex()}{key.hex()}"


def write_picture(url: str) -> Xml:
    """The content of a message that shows a picture. Some clients show one only if the body is just its URL."""
    return join([element("body", url), element("x", element("url", url), xmlns="jabber:x:oob")])


def sign(settings: Settings, name: str, salt: str = "") -> str:
    """The signature in a picture's URL: 128 bits of an HMAC, with a key that is derived from the component secret.

    It covers the salt, so the address of an encrypted file does not lead to the plain one.
    """
    signed = name + (salt and f"/{salt}")
    return hmac.digest(derived_key(settings, "pictures"), signed.encode(), "sha256")[:16].hex()


def file_key(settings: Settings, name: str, salt: str) -> FileKey:
    """The key of the file at an `encrypted_picture_url`. Web works it out again, so none is stored."""
    subject = f"{name}/{salt}"
    material = hmac.digest(derived_key(settings, "encrypted pictures"), subject.encode(), "sha512")
    return FileKey(material[:12], material[32:])


def picture_name(table: str, number: int, seq: int, seat: int | None, language: str) -> str:
    """All that a picture depends on. It is signed, so one key never encrypts two different pictures."""
    name = f"{table}-{number}-{seq}-{SPECTATOR if seat is None else seat}"
    return name if language == ENGLISH else f"{name}-{language}"
