"""Signed URLs for pictures of tables. The arbiter hands them out, and the web component serves whoever has one."""

import hmac

from components.runtime.config.settings import Settings
from tablehall.wire.xml import Xml, element, join

SPECTATOR = "all"


def picture_url(settings: Settings, table: str, number: int, seq: int, seat: int | None) -> str:
    """The URL of a picture of game `number` at update `seq`, as that seat sees it. A seat of None is a spectator."""
    picture = table, number, seq, seat
    # Clients show the last part as the file's name, so the signature goes before it.
    return f"{settings.web.base}/pictures/{seal(settings, *picture)}/{_subject(*picture)}.png"


def write_picture(url: str) -> Xml:
    """The content of a message that shows a picture. Some clients show one only if the body is just its URL."""
    return join([element("body", url), element("x", element("url", url), xmlns="jabber:x:oob")])


def seal(settings: Settings, table: str, number: int, seq: int, seat: int | None) -> str:
    """The signature in a picture's URL: 128 bits of an HMAC, with a key that is derived from the component secret."""
    key = hmac.digest(settings.xmpp.secret.get_secret_value().encode(), b"tablehall pictures", "sha256")
    return hmac.digest(key, _subject(table, number, seq, seat).encode(), "sha256")[:16].hex()


def _subject(table: str, number: int, seq: int, seat: int | None) -> str:
    return f"{table}-{number}-{seq}-{SPECTATOR if seat is None else seat}"
