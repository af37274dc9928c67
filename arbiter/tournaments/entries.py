"""Who may enter a tournament, and entering, withdrawing and coming back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.variant_rights import VariantRights
from arbiter.players.profiles import Profiles
from arbiter.table.player_contact import Contact
from arbiter.tournaments.conductor import Conductor, Gate
from arbiter.tournaments.limits import TournamentLimits
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.plan import FormatName
from arbiter.tournaments.registry import SEE_TOURNAMENTS, Registry
from arbiter.tournaments.text import see_standings
from components.runtime.config.settings import Settings
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text


@dataclass(eq=False)
class Entries:
    """After any change made here, the caller must call `Director.advance`."""

    settings: Settings
    profiles: Profiles
    guest_rights: GuestRights
    variant_rights: VariantRights
    registry: Registry
    tournament_limits: TournamentLimits
    gate: Gate
    conductors: Mapping[FormatName, Conductor]
    unix_time: Callable[[], float]

    def most_entrants(self, tournament: Tournament) -> int:
        most = self.conductors[tournament.plan.format].most_entrants(tournament)
        return min(most, tournament.plan.most_entrants or most)

    def rating(self, tournament: Tournament, player: str) -> int | None:
        """The rating by which a player is seeded, even for casual games. None if they have played no rated game."""
        rating = self.profiles[player].rating(tournament.terms.pool)
        return round(rating.glicko.rating) if rating.games else None

    def check_join(self, tournament: Tournament, player: str) -> None:
        """Raises a `Refusal` if a player may not enter now, or come back."""
        name, entrant = tournament.name, self.registry.entrant(tournament, player)
        check_unfinished(tournament)
        if player in tournament.barred or (entrant and entrant.status == "removed"):
            raise Refusal("forbidden", Text("You have been removed from {name}.", name=name))
        if entrant and entrant.status != "withdrawn":
            text = Text("You are out of {name}.", name=name)
            text = Text("You are in {name} already.", name=name) if entrant.status == "in" else text
            raise Refusal("illegal", text.with_advice(see_standings(tournament)))
        self._check_welcome(tournament, player)
        conductor = self.conductors[tournament.plan.format]
        if tournament.status == "playing" and not conductor.takes_entry(tournament, entrant):
            text = Text("{name} has begun, and takes no more entries.", name=name)
            text = Text("{name} takes nobody back who has left.", name=name) if entrant else text
            raise Refusal("illegal", text.with_advice(SEE_TOURNAMENTS))
        if not entrant and len(tournament.entrants) >= (most := self.most_entrants(tournament)):
            text = Text("{name} is full, with {most:,} players.", name=name, most=most)
            raise CodedRefusal("limited", "most-entrants", text.with_advice(SEE_TOURNAMENTS))
        self.tournament_limits.check_entrant(player)

    def join(self, tournament: Tournament, contact: Contact) -> Entrant:
        """Enters a player, or raises a `Refusal`. Their profile and the organiser's are loaded; a fee's wallet held."""
        self.check_join(tournament, player := contact.player)
        if tournament.organiser in self.profiles and self.profiles[tournament.organiser].blocks(player):
            raise Refusal("forbidden", Text("That tournament is not open to you.").with_advice(SEE_TOURNAMENTS))
        conductor = self.conductors[tournament.plan.format]
        if entrant := self.registry.entrant(tournament, player):
            entrant.status = "in"
            self.registry.save_entrant(tournament, entrant)
            self.registry.reach(contact)
            conductor.mark_outdated(tournament)
            return entrant
        bot = self.settings.is_house(player) or self.profiles[player].bot
        number = max(tournament.entrants, default=0) + 1
        entrant = Entrant(number, player, contact, self.rating(tournament, player), bot, self.unix_time())
        if tournament.status == "playing":
            entrant.seed, entrant.first_round = len(tournament.entrants) + 1, tournament.round + 1
        conductor.enter(tournament, entrant)
        self.registry.add_entrant(tournament, entrant)
        conductor.entered(tournament, entrant)
        return entrant

    def join_house(self, tournament: Tournament, bot: Contact) -> Entrant:
        """Enters one of the house's bots at the organiser's wish, even one that they have removed."""
        self.registry.lift_bar(tournament, bot.player)
        return self.join(tournament, bot)

    def check_withdraw(self, tournament: Tournament, player: str) -> Entrant:
        check_unfinished(tournament)
        if (entrant := self.registry.entrant(tournament, player)) is None or entrant.status != "in":
            raise Refusal("illegal", Text("You are not in {name}.", name=tournament.name).with_advice(SEE_TOURNAMENTS))
        return entrant

    def leave(
        self, tournament: Tournament, entrant: Entrant, status: Literal["withdrawn", "removed"] = "withdrawn"
    ) -> None:
        """Takes an entrant out, whose profile is loaded. A game that they are playing goes on, and counts."""
        entrant.status = status
        if tournament.status == "waiting":
            self.registry.drop_entrant(tournament, entrant)
        else:
            self.registry.save_entrant(tournament, entrant)
        self.conductors[tournament.plan.format].leave(tournament, entrant)

    def remove(self, tournament: Tournament, entrant: Entrant) -> None:
        """As `leave`, and they cannot join again."""
        self.leave(tournament, entrant, "removed")
        if tournament.status == "waiting":
            self.registry.bar(tournament, entrant.jid)

    def readmit(self, tournament: Tournament, player: str) -> None:
        """Lets someone who was removed join as if they had withdrawn. Raises a `Refusal` if nobody could."""
        entrant, conductor = self.registry.entrant(tournament, player), self.conductors[tournament.plan.format]
        if tournament.status == "playing" and not conductor.takes_entry(tournament, entrant):
            raise Refusal("illegal", Text("It is too late for them to enter {name} again.", name=tournament.name))
        self.registry.lift_bar(tournament, player)
        if entrant:
            entrant.status = "withdrawn"
            self.registry.save_entrant(tournament, entrant)
            conductor.mark_outdated(tournament)

    def _check_welcome(self, tournament: Tournament, player: str) -> None:
        self.guest_rights.check(player, "play")
        self.variant_rights.check(player, tournament.terms)
        if tournament.terms.rated and self.settings.is_guest(player):
            text = Text("That tournament is rated, and guests have no rating. Sign in, or find a casual one.")
            raise Refusal("forbidden", text.with_advice(SEE_TOURNAMENTS))
        if tournament.plan.club and not self.settings.is_house(player):
            self.gate.check_entrant(tournament.plan.club, player)


def check_unfinished(tournament: Tournament) -> None:
    if tournament.status == "finished":
        text = Text("{name} was called off.", name=tournament.name)
        text = text if tournament.cancelled else Text("{name} is over.", name=tournament.name)
        raise Refusal("illegal", text.with_advice(SEE_TOURNAMENTS))
