"""The address of a table's picture. The arbiter hands it out, and the web component asks for no other proof."""

import hmac

from components.runtime.config.settings import Settings
from tablehall.wire.xml import Xml, element, join

SPECTATOR = "all"


def picture_url(settings: Settings, table: str, number: int, seq: int, seat: int | None) -> str:
    """Game `number` of a table as it stood at `seq`, with what that seat, or a spectator for None, may know."""
    picture = table, number, seq, seat
    # Clients show the last part as the file's name, so the secret goes before it.
    return f"{settings.web.base}/pictures/{seal(settings, *picture)}/{_subject(*picture)}.png"


def write_picture(url: str) -> Xml:
    """The content of a message of its own, since some clients show a picture only if the body is just its address."""
    return join([element("body", url), element("x", element("url", url), xmlns="jabber:x:oob")])


def seal(settings: Settings, table: str, number: int, seq: int, seat: int | None) -> str:
    """128 bits that only a holder of the component secret can work out, and that fit no other picture."""
    key = hmac.digest(settings.xmpp.secret.get_secret_value().encode(), b"tablehall pictures", "sha256")
    return hmac.digest(key, _subject(table, number, seq, seat).encode(), "sha256")[:16].hex()


def _subject(table: str, number: int, seq: int, seat: int | None) -> str:
    return f"{table}-{number}-{seq}-{SPECTATOR if seat is None else seat}"
