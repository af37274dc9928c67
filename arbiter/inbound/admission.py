"""Decides whether a call is let in at all, and whether a refusal is worth sending to someone in chat."""

from dataclasses import dataclass, replace

from arbiter.commands.definition import first_word
from arbiter.hall.call import Call
from arbiter.hall.presence import Presence
from arbiter.live.index import TableIndex
from arbiter.lobby.sanctions import BANNED
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.encrypted_players import has_omemo
from arbiter.tournaments.registry import Registry
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from components.runtime.rate_limits import Rate, too_many
from components.runtime.refusals import code_of
from tablehall import Refusal, Text

MOST_CHARACTERS = 1000
CALLS = Allowance.of("commands", Text.in_context("too many", "commands"), account=100, domain=5000, seconds=5)
UNKNOWN_WORDS = Rate("unknown-words", 5, 60)  # Without a limit, two bots could answer each other for ever.
PLAYERS_SLIPS = Rate("slips", 20, 10), Rate("slips-an-hour", 600, 3600)
MISUSES = Rate("misuses", 20, 10), Rate("misuses-an-hour", 600, 3600)  # An away message may be "Back soon".
_SILENCE = Rate("silence", 1, 60)
_FALLING_SILENT = Text("For a minute the hall will not answer words that it does not know.").with_advice(
    Text('Commands still work: type "help".')
)


@dataclass(eq=False)
class Admission:
    settings: Settings
    limits: Allowances
    languages: Languages
    addresses: Addresses
    tables: TableIndex
    presence: Presence
    registry: Registry

    def admit(self, call: Call, waiting: int) -> None:
        """Counts a call and logs its sender in, or raises a `Refusal`. `waiting` counts their calls in the queue."""
        self.limits.charge(CALLS, call.player, is_urgent=lambda: self._is_move(call))
        if self.limits.is_reached(waiting, CALLS.account.count) and not self.settings.is_house(call.player):
            raise too_many(CALLS.account, 1)
        self.presence.see(call.contact.jid)
        if call.typed:
            self.registry.reach(call.contact, is_talk=call.room is not None)
        if call.encrypted and has_omemo():
            text = Text(
                "The hall cannot read that kind of encryption here. Write to {address} with OMEMO, or turn it off.",
                address=self.addresses.play,
            )
            raise Refusal("unknown", text)
        if call.encrypted:
            text = Text(
                "The hall cannot read messages with end-to-end encryption. "
                "Turn it off for this chat, or play in xmpp:{room}?join",
                room=self.addresses.lobby_room,
            )
            raise Refusal("unknown", text)
        if len(call.words) > MOST_CHARACTERS:
            raise Refusal("malformed", Text("That is too long. Keep it to {most} characters.", most=MOST_CHARACTERS))

    def ration(self, call: Call, refusal: Refusal) -> Refusal | None:
        """The refusal to send, if any. In chat, one that would come again and again is sent only now and then."""
        if not call.typed or call.hops or self._is_owed_an_answer(call, refusal):
            return refusal
        if call.encrypted:
            return refusal if self.limits.may_warn(call.player, "encryption") else None
        if refusal.condition == "limited" or code_of(refusal) == BANNED:
            return refusal if self.limits.may_warn(call.player, code_of(refusal)) else None
        is_idle_answer = call.is_answer and refusal.condition == "not-found"  # A bot may answer anything with "OK".
        if refusal.condition == "unknown" or is_idle_answer:
            return self._ration_unknown(call.player, refusal)
        if refusal.condition in ("malformed", "not-found") and not self._is_a_persons_pace(call.player, MISUSES):
            return self._ration_unknown(call.player, refusal)
        return refusal

    def _is_a_persons_pace(self, player: str, rates: tuple[Rate, ...]) -> bool:
        return self.limits.spend_if_allowed(*((rate, player) for rate in rates))

    def _ration_unknown(self, player: str, refusal: Refusal) -> Refusal | None:
        if not self.limits.allows((_SILENCE, player)):
            return None
        if not self.limits.wait(UNKNOWN_WORDS, player):
            return refusal
        self.limits.spend(_SILENCE, player)
        return Refusal("unknown", _FALLING_SILENT)

    def _is_owed_an_answer(self, call: Call, refusal: Refusal) -> bool:
        """Whether the caller is in a game, where silence costs them time, and writes no faster than a person does."""
        if code_of(refusal) == CALLS.account.code:
            return False
        is_playing = any(table.status == "playing" for table in self.tables.open_of(call.player))
        return is_playing and self._is_a_persons_pace(call.player, PLAYERS_SLIPS)

    def _is_move(self, call: Call) -> bool:
        first, rest = first_word(call.words)
        as_read = replace(call, room=None, own_language=self.languages.of(call.player))
        return len(call.words) <= MOST_CHARACTERS and any(
            as_read.is_action_at(table, rest if first.lower() == table.id else call.words)
            for table in self.tables.open_of(call.player)
        )
