"""What guests may do by the club's settings, and the refusals that tell them how to become members."""

from dataclasses import dataclass

from arbiter.live.index import TableIndex
from components.runtime.config.own import RIGHTS, Right
from components.runtime.config.settings import Settings
from tablehall import Refusal, Text
from tablehall.wire import address

_DENIED: dict[Right, Text] = {
    "enter": Text("This hall is not open to guests."),
    "play": Text("Guests cannot play in this hall."),
    "talk": Text("Guests cannot talk in this hall, so nobody else has heard that."),
}


@dataclass(eq=False)
class GuestRights:
    """Nothing here is asked about an action, so a game in progress can always be finished."""

    settings: Settings
    tables: TableIndex

    def of(self, jid: str) -> tuple[Right, ...]:
        return self.settings.guests.rights if self.settings.is_guest(jid) else RIGHTS

    def has(self, jid: str, right: Right) -> bool:
        return right in self.of(jid)

    def check(self, jid: str, right: Right) -> None:
        if not self.has(jid, right):
            raise self.refusal(right)

    def check_opponent(self, opponent: str) -> None:
        """Raises a `Refusal` for whoever wants a game with a guest who may not play."""
        if not self.has(opponent, "play"):
            text = Text("{name} is a guest, and guests cannot play in this hall.", name=opponent)
            raise Refusal("forbidden", text.with_advice(Text('Type "seeks" for others.')))

    def is_shut_out(self, player: str) -> bool:
        """Whether a guest may not enter, and has no game to finish."""
        return not (self.has(player, "enter") or self.tables.open_of(player))

    def lets_into(self, jid: str, room: str) -> bool:
        """Whether someone may be in a room, which must be in memory if it is a table's. Its players always may."""
        return self.has(jid, "enter") or bool((table := self.tables.own(room)) and address.bare(jid) in table.seated)

    def refusal(self, right: Right) -> Refusal:
        return Refusal("forbidden", self.explain(right))

    def explain(self, right: Right) -> Text:
        """That guests lack a right, and how to become a member."""
        members, contact, url = self.settings.members, self.settings.hall.contact, self.settings.web.base
        if members.accounts is None or members.signup == "off":
            way_in = Text("Sign in with an XMPP account, in a chat client or at {url}", url=url)
        elif members.signup == "open":
            way_in = Text("Make an account, or sign in with any XMPP account, at {url}", url=url)
        else:
            way_in = Text("Ask an administrator for an invitation, or sign in with any XMPP account at {url}", url=url)
        denied = _DENIED[right if self.settings.guests.enter or right == "talk" else "enter"]
        told = Text.joined(" ", (denied, way_in))
        return Text.joined("\n", (told, contact and Text("Contact: {contact}", contact=contact)))
