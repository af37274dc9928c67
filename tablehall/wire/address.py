"""XMPP addresses, held as plain strings in their normal form (RFC 7622), and where a server listens."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tablehall._failure import UsageError
from tablehall.wire.jid import JID, InvalidJID

_MOST_RESOURCE_BYTES = 1023  # RFC 7622 §3.4
_NEVER_IN_A_RESOURCE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Endpoint(NamedTuple):
    host: str
    port: int


def endpoint(text: str) -> Endpoint:
    """Reads HOST:PORT. An IPv6 address is written in brackets."""
    host, _, port = text.rpartition(":")
    if not ((host := host.strip("[]")) and port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16):
        raise UsageError(f"{text!r} is not a server. Write it as HOST:PORT, such as 127.0.0.1:5222.")
    return Endpoint(host, int(port))


def normalise(address: str) -> str | None:
    """The form in which two spellings of an address are equal; None if it is no address.

    A resource is opaque (RFC 7622 §3.4), and may hold any text. It is for its server to refuse one, since a table of
    characters here would lack the next emoji.
    """
    account, slash, resource = address.partition("/")
    resource = unicodedata.normalize("NFC", resource)
    if _NEVER_IN_A_RESOURCE.search(resource) or (slash and not 0 < len(resource.encode()) <= _MOST_RESOURCE_BYTES):
        return None
    return (normal := portable(account)) and f"{normal}{slash}{resource}"


def portable(address: str) -> str | None:
    """The address by the older rules of RFC 6122, which every server takes. None if they refuse it, as for 🎲."""
    try:
        return JID(address).full or None
    except InvalidJID:
        return None


def bare(address: str) -> str:
    return address.partition("/")[0]


def local(address: str) -> str:
    """The part before the @; empty for a domain."""
    return address.partition("/")[0].rpartition("@")[0]


def domain(address: str) -> str:
    return address.partition("/")[0].rpartition("@")[2]


def resource(address: str) -> str:
    return address.partition("/")[2]


def names(seats: Sequence[str | None], reader: str | None) -> list[str]:
    """A display name for each seat's address, for a reader with this address or on this domain.

    Only those on the reader's own domain go by their local part, so nobody can pass for a namesake there. With no
    reader, everyone is named in full. An empty seat gets the empty string.
    """
    home = reader and domain(reader)
    return [(domain(jid) == home and local(jid)) or jid if jid else "" for jid in seats]
