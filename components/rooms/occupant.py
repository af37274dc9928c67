"""A room's occupants, and how their nicks are compared and their ids made."""

import hmac
import stringprep
import unicodedata
from dataclasses import dataclass, field

from tablehall.wire.xml import Xml, element

OCCUPANT_ID = "urn:xmpp:occupant-id:0"
ARBITER = "arbiter"
LONGEST_NICK = 64
_EMOJI = range(0x1F000, 0x1FB00)  # The newest are unassigned in Python's tables.


@dataclass(slots=True, eq=False)
class Occupant:
    """One account under one nick in one room, on any number of devices."""

    account: str
    nick: str
    id: Xml
    """Its `<occupant-id/>` element (XEP-0421)."""
    devices: list[str] = field(default_factory=list)


def fold(nick: str) -> str:
    """The form in which nicks are equal if they differ only in case, width, spaces or invisible characters."""
    folded = unicodedata.normalize("NFKC", nick).casefold()
    return "".join(filter(_is_visible, folded))


def _is_visible(character: str) -> bool:
    if stringprep.in_table_b1(character):  # Such as a variation selector, which an occupant's server may drop.
        return False
    return unicodedata.category(character)[0] not in "CZ" or ord(character) in _EMOJI


def occupant_id(secret: str, room: str, account: str) -> Xml:
    """An account's id in a room (XEP-0421). It outlasts a change of nick, and cannot be matched with another room's."""
    digest = hmac.digest(secret.encode(), f"{OCCUPANT_ID} {room} {account}".encode(), "sha256")
    return element("occupant-id", xmlns=OCCUPANT_ID, id=digest[:16].hex())
