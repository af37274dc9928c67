"""Presence subscriptions with no roster: each request is granted as it comes (RFC 6121 §3, §4.3)."""

from components.runtime.allowances import Allowance, Allowances
from components.runtime.rate_limits import Rate
from components.runtime.xmpp.stanza import Stanza
from tablehall import Text
from tablehall.wire import address
from tablehall.wire.xml import Xml, element

SUBSCRIPTIONS = Allowance.of(
    "subscriptions", Text.in_context("too many", "subscriptions"), account=20, domain=3000, seconds=60
)
# This has no joint allowance, because all the users of a server that has restarted come back at once.
PRESENCES = Rate("presences", 120, 60)

_RESOURCE = "hall"
# The types of presence that answer each type. None is available presence.
_ANSWERS: dict[str, tuple[str | None, ...]] = {
    "subscribe": ("subscribed", "subscribe", None),
    "unsubscribe": ("unavailable", "unsubscribed"),
    "probe": (None,),
}


def admits(presence: Stanza, limits: Allowances) -> bool:
    """Counts a presence, and returns whether it is within its sender's limits. One that is not is to be ignored.

    Each answer about a subscription makes the sender's server write a roster. Any other presence may be answered to all
    the sender's devices, or be published as a login.
    """
    account = address.bare(presence.sender)
    is_request = presence.type in ("subscribe", "unsubscribe")
    return limits.spend_if_allowed(*(limits.charges(SUBSCRIPTIONS, account) if is_request else [(PRESENCES, account)]))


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
