"""The limits on how many tournaments there are, and on how many one player enters."""

from dataclasses import dataclass

from arbiter.tournaments.registry import SEE_TOURNAMENTS, Registry
from components.runtime.allowances import GUESTS, Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text

NEW_TOURNAMENTS = Allowance.of(
    "tournaments", Text.in_context("too many", "new tournaments"), account=20, domain=200, seconds=3600
)

# Of unfinished tournaments.
OF_AN_ORGANISER = 10
OF_A_GUEST = 2
OF_A_GROUP = 30
"""For all guests together, and for the accounts of one other server."""
OF_VISITORS = 200
"""For all but the hall's own accounts, so that nobody can crowd those out."""
IN_ALL = 300
MOST_ENTRIES = 20


@dataclass(eq=False)
class TournamentLimits:
    settings: Settings
    limits: Allowances
    registry: Registry

    def charge_organiser(self, player: str) -> None:
        """Counts a new tournament, or raises a `Refusal`."""
        organisers, group = [one.organiser for one in self.registry], self.limits.group_of(player)
        groups = [*filter(None, map(self.limits.group_of, organisers))]
        most = OF_A_GUEST if group == GUESTS else OF_AN_ORGANISER
        if player not in self.settings.admins and self.limits.is_reached(organisers.count(player), most):
            raise _limited(Text("You have {most} unfinished tournaments, which is the most.", most=most))
        if group and self.limits.is_reached(groups.count(group), OF_A_GROUP):
            if group == GUESTS:
                raise _limited(Text("Guests have {most} unfinished tournaments, which is the most.", most=OF_A_GROUP))
            raise _limited(
                Text("Accounts on your server have {most} unfinished tournaments, which is the most.", most=OF_A_GROUP)
            )
        is_full_of_visitors = group and self.limits.is_reached(len(groups), OF_VISITORS)
        if is_full_of_visitors or self.limits.is_reached(len(organisers), IN_ALL):
            raise _limited(Text("The hall has as many unfinished tournaments as it takes. Join one, or try later."))
        self.limits.charge(NEW_TOURNAMENTS, player)

    def check_entrant(self, player: str) -> None:
        entered = sum(entry.entrant.status == "in" for entry in self.registry.entries(player))
        if self.limits.is_reached(entered, MOST_ENTRIES) and not self.settings.is_house(player):
            text = Text("You are in {most} tournaments, which is the most. Leave one first.", most=MOST_ENTRIES)
            raise CodedRefusal("limited", "most-entries", text.with_advice(SEE_TOURNAMENTS))


def _limited(text: Text) -> Refusal:
    return CodedRefusal("limited", "most-tournaments", text.with_advice(SEE_TOURNAMENTS))
