"""A public hall's domain: reading it as people type it, and the names under it that the hall answers to."""

import re
import unicodedata

from tablehall import UsageError

COMPONENTS = ("login", "arbiter", "rooms")
LONGEST = 200  # Leaves room for "arbiter." in DNS, and for a suffix in a file's name.

_LABEL = re.compile(r"[a-z0-9]([a-z0-9-]*[a-z0-9])?")
_AMBIGUOUS = set("ßẞς\u200c\u200d")  # Browsers keep these and XMPP maps them, so each would find another host.


def read(typed: str) -> str:
    """The domain as XMPP addresses have it: in lower case, and in Unicode (RFC 7622 §3.2).

    It may be typed with capitals, in Punycode, or as a web address. Raises a `UsageError` for anything else.
    """
    bare = re.sub(r"(?i)^https?://", "", unicodedata.normalize("NFC", typed.strip())).removesuffix("/")
    if _AMBIGUOUS & set(bare):
        raise UsageError(f"browsers and XMPP servers would read {bare!r} as two different domains. Choose another.")
    try:
        labels = in_ascii(bare).lower().removesuffix(".").split(".")
        domain = ".".join(labels).encode().decode("idna")
    except UnicodeError:
        labels, domain = [], ""
    if len(labels) < 2 or not all(map(_LABEL.fullmatch, labels)) or labels[-1].isdigit() or _is_too_long(domain):
        raise UsageError(
            f"{typed!r} is not a public domain. Give --domain a name such as club.example, with no port or path."
        )
    return domain


def in_ascii(domain: str) -> str:
    """The domain as DNS, certificates and web addresses have it."""
    return domain.encode("idna").decode()


def names(domain: str) -> list[str]:
    """The names that must lead to the hall and that its certificate must cover, in ASCII. The domain is the first."""
    return [in_ascii(domain), *(f"{name}.{in_ascii(domain)}" for name in (*COMPONENTS, "guest"))]


def _is_too_long(domain: str) -> bool:
    return max(len(in_ascii(domain)), len(domain.encode())) > LONGEST
