"""A room's occupants, and how their ids are made."""

import hmac
from dataclasses import dataclass, field

from tablehall.wire.xml import Xml, element

OCCUPANT_ID = "urn:xmpp:occupant-id:0"
ARBITER = "arbiter"
LONGEST_NICK = 64


@dataclass(slots=True, eq=False)
class Occupant:
    """One account under one nick in one room, on any number of devices."""

    account: str
    nick: str
    id: Xml
    """Its `<occupant-id/>` element (XEP-0421)."""
    is_admin: bool = False
    """Whether it is one of the hall's administrators."""
    devices: list[str] = field(default_factory=list)


def occupant_id(secret: str, room: str, account: str) -> Xml:
    """An account's id in a room (XEP-0421). It outlasts a change of nick, and cannot be matched with another room's."""
    digest = hmac.digest(secret.encode(), f"{OCCUPANT_ID} {room} {account}".encode(), "sha256")
    return element("occupant-id", xmlns=OCCUPANT_ID, id=digest[:16].hex())
