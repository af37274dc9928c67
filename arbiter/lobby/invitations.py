"""Rations invitations, which are challenges to someone who has never been here and did not ask for mail.

An address gets one a week from each sender, who may then correct it twice. After that the sender can still challenge
that address, so nobody is locked out, but nothing more is sent there.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from arbiter.lobby.challenges import Challenges
from arbiter.outbound.addresses import Addresses
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Charge, Rate
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text
from tablehall.seconds import DAY
from tablehall.wire import address

INVITATIONS_FROM = Rate("invitations-from", 10, DAY, Text.in_context("too many", "invitations from you"))
INVITATIONS_TO = Rate("invitations-to", 2, 7 * DAY, Text.in_context("too many", "invitations to that address"))
INVITATIONS_BETWEEN = Rate("invitations-between", 1, 7 * DAY)
CORRECTIONS = Rate("invitation-corrections", 2, 7 * DAY)
INVITATIONS_FROM_DOMAIN = Rate(
    "invitations-from-domain", 200, DAY, Text.in_context("too many", "invitations from your server")
)
INVITATIONS_TO_DOMAIN = Rate(
    "invitations-to-domain", 100, DAY, Text.in_context("too many", "invitations to that server")
)

Mail = Literal["invitation", "correction", "nothing"]


class Ration(NamedTuple):
    """What may be sent to an address, and what sending it counts against."""

    mail: Mail
    charges: list[Charge]


@dataclass(eq=False)
class Invitations:
    settings: Settings
    limits: Allowances
    addresses: Addresses
    challenges: Challenges

    def ration(self, sender: str, invited: str, terms: Terms) -> Ration:
        """What a sender may have sent to an address now. It counts nothing, and raises a `Refusal` past a limit."""
        if self.settings.is_guest(sender):
            text = Text("{name} is not a member, and guests cannot invite. Sign in to an account first.", name=invited)
            raise Refusal("forbidden", text)
        if self.addresses.is_ours(invited):
            advice = Text('Type "who" to see who is here.')
            raise Refusal("illegal", Text("That address is part of the hall.").with_advice(advice))
        pair = f"{sender} {invited}"
        for_any_mail = [
            (INVITATIONS_FROM, sender),
            (INVITATIONS_FROM_DOMAIN, address.domain(sender)),
            (INVITATIONS_TO_DOMAIN, address.domain(invited)),
        ]
        if self.limits.allows(first := (INVITATIONS_BETWEEN, pair)):
            self.limits.check(*(charges := [first, (INVITATIONS_TO, invited), *for_any_mail]))
            return Ration("invitation", charges)
        if any(sent.opponent == invited and sent.terms == terms for sent in self.challenges.sent_by(sender)):
            text = Text("That invitation to {name} is still open, and is not sent twice.", name=invited)
            raise CodedRefusal("limited", INVITATIONS_BETWEEN.code, text.with_advice(Text("Wait for their answer.")))
        if self.limits.allows(*(charges := [(CORRECTIONS, pair), *for_any_mail])):
            return Ration("correction", charges)
        return Ration("nothing", [])
