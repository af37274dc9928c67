"""XEP-0045's presences and errors, as this service writes them."""

from enum import IntEnum

from components.rooms.occupant import ARBITER, Occupant
from components.runtime.xmpp.avatar import AVATAR
from components.runtime.xmpp.errors import StanzaError
from tablehall import Text
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import Xml, element

MUC_USER = f"{MUC}#user"


class Status(IntEnum):
    """The status codes of XEP-0045 that this service sends."""

    NON_ANONYMOUS = 100
    SELF = 110
    NICK_ASSIGNED = 210
    NICK_CHANGED = 303
    KICKED = 307
    SHUTDOWN = 332
    LOST = 333


def presence(
    room: str,
    occupant: Occupant,
    to: str,
    *statuses: Status,
    jid: str | None = None,
    id: str | None = None,
    gone: bool = False,
    new_nick: str | None = None,
    reason: str | None = None,
) -> Xml:
    """An occupant's presence, as the room sends it to one device. `gone` makes it unavailable presence.

    Nothing is copied from the occupant's own presence, whose status text could carry a spectator's words to players.
    """
    affiliation, role = ("owner", "moderator") if occupant.nick == ARBITER else ("none", "participant")
    if occupant.is_admin:
        affiliation, role = "admin", "moderator"
    if gone and not new_nick:
        role = "none"
    why = reason and element("reason", reason)
    item = element("item", why, affiliation=affiliation, role=role, jid=jid, nick=new_nick)
    details = element("x", item, *(element("status", code=status.value) for status in statuses), xmlns=MUC_USER)
    kind = "unavailable" if gone else None
    avatar = AVATAR if occupant.nick == ARBITER else None
    return element(
        "presence", details, occupant.id, avatar, type=kind, id=id or None, from_=f"{room}/{occupant.nick}", to=to
    )


def join_error(asked: str, device: str, id: str, error: Xml) -> Xml:
    """The presence that refuses a join. Clients tell it from other errors by its `x` element (XEP-0045 §7.2)."""
    return element("presence", element("x", xmlns=MUC), error, type="error", id=id or None, from_=asked, to=device)


def nick_error(objection: Text) -> StanzaError:
    """The error for a nick. It is always a `conflict`, since clients then ask their user for another nick."""
    return StanzaError("cancel", "conflict", Text.joined(" ", (objection, Text("Choose another nickname."))))


JOIN_AGAIN = Text("You are not in this room. Join it again.")
NOT_AN_OCCUPANT = StanzaError("cancel", "not-acceptable", JOIN_AGAIN)
TRY_LATER = StanzaError(
    "wait", "service-unavailable", Text("The hall cannot let you in just now. Try again in a moment.")
)
