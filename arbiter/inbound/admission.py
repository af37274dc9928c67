"""Decides whether a call is let in at all, and whether a refusal is worth sending to someone in chat."""

from dataclasses import dataclass

from arbiter.commands.definition import first_word
from arbiter.hall.call import Call
from arbiter.hall.presence import Presence
from arbiter.live.index import TableIndex
from arbiter.lobby.sanctions import BANNED
from arbiter.outbound.addresses import Addresses
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Rate, too_many
from components.runtime.refusals import code_of
from tablehall import Refusal, Text

MOST_CHARACTERS = 1000
CALLS = Allowance.of("commands", Text("commands"), account=100, domain=5000, seconds=5)
UNKNOWN_WORDS = Rate("unknown-words", 5, 60)  # Without a limit, two bots could answer each other for ever.


@dataclass(eq=False)
class Admission:
    settings: Settings
    limits: Allowances
    addresses: Addresses
    tables: TableIndex
    presence: Presence

    def admit(self, call: Call, waiting: int) -> None:
        """Counts a call and logs its sender in, or raises a `Refusal`. `waiting` counts their calls in the queue."""
        self.limits.charge(CALLS, call.player, is_urgent=lambda: self._is_move(call))
        if self.limits.is_reached(waiting, CALLS.account.count) and not self.settings.is_house(call.player):
            raise too_many(CALLS.account, 1)
        self.presence.see(call.contact.jid)
        if call.encrypted:
            text = Text(
                "The hall cannot read messages with end-to-end encryption. "
                "Turn it off for this chat, or play in xmpp:{room}?join",
                room=self.addresses.lobby_room,
            )
            raise Refusal("unknown", text)
        if len(call.words) > MOST_CHARACTERS:
            raise Refusal("malformed", Text("That is too long. Keep it to {most} characters.", most=MOST_CHARACTERS))

    def is_worth_sending(self, call: Call, refusal: Refusal) -> bool:
        """Whether to answer with a refusal. In chat, one that would come again and again is sent only now and then."""
        if not call.typed or call.hops:
            return True
        if call.encrypted:
            return self.limits.may_warn(call.player, "encryption")
        if refusal.condition == "limited" or code_of(refusal) == BANNED:
            return self.limits.may_warn(call.player, code_of(refusal))
        return refusal.condition != "unknown" or not self.limits.wait(UNKNOWN_WORDS, call.player)

    def _is_move(self, call: Call) -> bool:
        first, rest = first_word(call.words)
        return len(call.words) <= MOST_CHARACTERS and any(
            table.game.recognises(rest if first.lower() == table.id else call.words)
            for table in self.tables.open_of(call.player)
        )
