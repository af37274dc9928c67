"""Presence subscriptions with no roster: each request is granted as it comes (RFC 6121 §3, §4.3)."""

from components.runtime.xmpp.stanza import Stanza
from tablehall.wire import address
from tablehall.wire.xml import Xml, element

_RESOURCE = "hall"
# The types of presence that answer each type. None is available presence.
_ANSWERS: dict[str, tuple[str | None, ...]] = {
    "subscribe": ("subscribed", "subscribe", None),
    "unsubscribe": ("unavailable", "unsubscribed"),
    "probe": (None,),
}


def answers(presence: Stanza, *about_us: Xml) -> list[Xml]:
    """The presences that answer a subscription request, an unsubscription or a probe. Empty for any other.

    A subscription is granted, and one is requested in return. `about_us`, such as a nick and an avatar, goes into the
    available presence, and into that request, so that the person who must approve it sees who asks.
    """
    if not address.local(presence.sender):  # Two services that each subscribe in return would never stop.
        return []
    us, them = address.bare(presence.to), address.bare(presence.sender)
    # Subscriptions are between bare addresses, but Gajim counts a contact as online only by its resources.
    device = f"{us}/{_RESOURCE}" if address.local(us) else us
    return [
        element(
            "presence",
            *(about_us if kind in (None, "subscribe") else ()),
            type=kind,
            from_=device if kind in (None, "unavailable") else us,
            to=them,
        )
        for kind in _ANSWERS.get(presence.type, ())
    ]
