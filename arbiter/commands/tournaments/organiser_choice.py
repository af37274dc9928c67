"""Which tournament an organiser's command is for, whether the caller may give it, and whom it names."""

from collections.abc import Iterable
from dataclasses import dataclass

from arbiter.commands.paging import first_few
from arbiter.commands.parameters import optional
from arbiter.commands.tournaments.tournament_choice import TOURNAMENT, TournamentChoice, id_meant, one_called
from arbiter.hall.call import Call
from arbiter.moderation.admin_log import AdminLog
from arbiter.store.journal import away
from arbiter.tournaments.director import Director
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.options import LONGEST_NAME
from arbiter.tournaments.powers import Power, objection
from arbiter.tournaments.registry import SEE_TOURNAMENTS, Registry
from components.runtime.allowances import Allowance, Allowances
from tablehall import Refusal, Text
from tablehall.wire import address

CHANGES = Allowance.of(
    "organising", Text.in_context("too many", "changes to tournaments"), account=100, domain=1000, seconds=600
)
LEADING_ID = optional(TOURNAMENT, r"[a-hjkmnp-z2-9]{6,}1|\S*tournament(?:s/|-)\S+")
"""An id that may be left out, though other words follow it."""
_MOST_WORDS_IN_A_NAME = LONGEST_NAME // 2


@dataclass(eq=False)
class OrganiserChoice:
    limits: Allowances
    admin_log: AdminLog
    registry: Registry
    director: Director
    tournament_choice: TournamentChoice

    async def directed(self, call: Call, id: str | None, power: Power) -> Tournament:
        """The tournament that is meant, if the caller directs it. Without an id it is the room's, or their only one."""
        if id := id_meant(call, id):
            self.director.check_may_direct(tournament := await self.registry.find(id), call.player)
            self.limits.check(*self.limits.charges(CHANGES, call.player))
            return tournament
        theirs = self.tournament_choice.directed_by(call.player)
        likely = [one for one in theirs if objection(power, one) is None]
        if power == "correct result" and not likely:
            last = await self.tournament_choice.last_finished(call.player)
            likely = [last] if last and self.director.is_in_charge(last, call.player) else []
        if not (likely := likely or theirs):
            text = Text("You hold no tournament just now. Put the id of one after the command's name.")
            raise Refusal("not-found", text.with_advice(SEE_TOURNAMENTS))
        if len(likely) > 1:
            each = [Text('"{verb} {id}" ({name})', verb=power, id=one.id, name=_label(one)) for one in likely]
            advice = Text("Begin with {choices}.", choices=first_few(Text(" or "), each))
            raise Refusal("ambiguous", Text("Which tournament do you mean?").with_advice(advice))
        return await self.directed(call, likely[0].id, power)

    async def directed_with(self, call: Call, id: str | None, power: Power, words: str) -> tuple[Tournament, str]:
        """As `directed`, where words follow that may begin with the tournament's name. Returns them without it."""
        if id:
            return await self.directed(call, id, power), words
        parts = words.split()
        lengths = range(min(len(parts) - 1, _MOST_WORDS_IN_A_NAME), 0, -1)
        rest_after = {" ".join(parts[:length]): " ".join(parts[length:]) for length in lengths}
        theirs = self.tournament_choice.directed_by(call.player)
        able = [one for one in theirs if objection(power, one) is None]
        for name, rest in rest_after.items():
            if named := one_called(name, able) or one_called(name, theirs):
                return await self.directed(call, named.id, power), rest
        if power == "correct result":
            found = await self.tournament_choice.finished_called(call.player, *rest_after)
            if found and self.director.is_in_charge(found[0], call.player):
                return await self.directed(call, found[0].id, power), rest_after[found[1]]
        return await self.directed(call, None, power), words

    def check(self, tournament: Tournament, power: Power) -> None:
        """Raises a `Refusal` unless the command can be used now. Nothing may wait between this and the change."""
        if self.registry.get(tournament.id) is not tournament:
            raise away()
        if why := objection(power, tournament):
            raise Refusal("illegal", why)

    def done(self, call: Call, tournament: Tournament, act: str, about: str | None = None) -> None:
        """Counts a change, and logs it if the caller could make it only as an administrator. `act` has the id."""
        self.limits.spend_if_allowed(*self.limits.charges(CHANGES, call.player))
        if not self.director.is_in_charge(tournament, call.player):
            self.admin_log.record(call.player, act, about)
        self.director.advance(tournament)


def _label(tournament: Tournament) -> str:
    """A tournament's name in a list of choices, with a mark to tell apart two of one series."""
    return Text("{name}, not started", name=tournament.name) if tournament.status == "waiting" else tournament.name


def named_among(call: Call, words: str, addresses: Iterable[str]) -> str | None:
    """The one of the addresses that words name: in full, by its first part, or as a guest. Raises if several fit."""
    wanted = (call.guest_called and call.guest_called(words)) or words.lower().removeprefix("xmpp:").strip("@,:")
    fitting = sorted(jid for jid in addresses if wanted in (jid, address.local(jid)))
    if len(fitting) > 1:
        advice = Text("Write one in full: {addresses}.", addresses=first_few(", ", fitting))
        raise Refusal("ambiguous", Text('Several players are called "{word}".', word=words).with_advice(advice))
    return fitting[0] if fitting else None
