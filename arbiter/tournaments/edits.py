"""Checks what an organiser asks for, and changes a tournament's plan and terms before it starts."""

from dataclasses import dataclass, replace

from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.sanctions import Sanctions
from arbiter.lobby.variant_rights import VariantRights, does_not_play
from arbiter.players.profiles import Profiles
from arbiter.table.terms import Terms
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.plan import Plan
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.text import pace_of, start_of
from components.runtime.config.settings import Settings
from tablehall import Notice, Refusal, Text


@dataclass(eq=False)
class Edits:
    settings: Settings
    profiles: Profiles
    sanctions: Sanctions
    guest_rights: GuestRights
    variant_rights: VariantRights
    registry: Registry
    announcer: Announcer
    entries: Entries

    def check_allowed(self, player: str, plan: Plan, terms: Terms) -> None:
        """Raises a `Refusal` if this player may not ask for such a tournament."""
        self.guest_rights.check(player, "play")
        if terms.rated and self.settings.is_guest(player):
            raise Refusal("forbidden", Text('Guests hold casual tournaments only. Sign in, or leave out "rated".'))
        if plan.weekly and self.settings.is_guest(player):
            raise Refusal("forbidden", Text("Guests cannot hold a weekly tournament. Sign in, or hold it once."))
        if plan.name and (self.sanctions.silencing(player) or not self.guest_rights.has(player, "talk")):
            raise Refusal("forbidden", Text('You cannot talk here, and so not name a tournament. Leave out "called".'))
        most = self.entries.most_entrants(Tournament("", player, plan, terms, made_at=0))
        if (plan.most_entrants or 0) > most:
            raise Refusal("illegal", Text('That format takes at most {most:,} players. Leave out "up to".', most=most))

    def edit(self, tournament: Tournament, player: str, plan: Plan, terms: Terms) -> int:
        """Replaces a waiting tournament's plan and terms, or raises a `Refusal`. Returns how many entries that ends.

        Its entrants' profiles are loaded. Nobody is held to a fee that they have not agreed to, so after a change of
        fee all get theirs back, and join again.
        """
        self._check(tournament, player, plan, terms)
        has_new_fee = plan.fee != tournament.plan.fee
        dropped = [one for one in tournament.active if has_new_fee or not self._may_stay(one, terms)]
        for entrant in dropped:
            self.entries.leave(tournament, entrant)
        if (plan.starts_at, plan.zone) != (tournament.plan.starts_at, tournament.plan.zone):
            tournament.state.pop("series_began_at", None)
        tournament.plan, tournament.terms = plan, terms
        self.registry.save(tournament)
        for entrant in tournament.active:
            entrant.rating = self.entries.rating(tournament, entrant.jid)
            self.registry.save_entrant(tournament, entrant)
        told = [one for one in (*tournament.active, *dropped) if one.jid != player]
        self.announcer.tell_each(told, lambda one: self._changed(tournament, one, has_new_fee=has_new_fee))
        self.announcer.announce(tournament, self._changed(tournament, None, has_new_fee=has_new_fee))
        return len(dropped)

    def _check(self, tournament: Tournament, player: str, plan: Plan, terms: Terms) -> None:
        old = tournament.plan
        if (plan, terms) == (old, tournament.terms):
            raise Refusal("illegal", Text("That would change nothing."))
        if (plan.club, terms.private) != (old.club, tournament.terms.private):
            text = Text("A tournament keeps its club, and stays public or private. Cancel it, and make a new one.")
            raise Refusal("illegal", text)
        if (count := len(tournament.entrants)) > (plan.most_entrants or count):
            raise Refusal("illegal", Text("{count:,} players have entered, which is more than that.", count=count))
        self.check_allowed(player, replace(plan, name=None) if plan.name == old.name else plan, terms)

    def _may_stay(self, entrant: Entrant, terms: Terms) -> bool:
        has_ratings = not (self.settings.is_guest(entrant.jid) or self.settings.is_house(entrant.jid))
        return (has_ratings or not terms.rated) and self.variant_rights.has(entrant.jid, terms)

    def _changed(self, tournament: Tournament, reader: Entrant | None, *, has_new_fee: bool) -> Notice:
        id, own_zone = tournament.id, self.profiles.zone(reader.jid) if reader else None
        news = Text("Tournament {id} has been changed, and is now {about}.", id=id, about=tournament.description)
        text = Text.joined(" ", (news, start_of(tournament, own_zone), pace_of(tournament)))
        is_in = reader is not None and reader.status == "in"
        if is_in:
            text = text.with_advice(Text('Type "withdraw {id}" if that does not suit you.', id=id))
        elif reader and has_new_fee:
            refund = Text("Its fee has changed, so you have yours back, and are no longer in it.")
            text = Text.joined(" ", (text, refund)).with_advice(Text('Type "join {id}" to play.', id=id))
        elif reader and not self.variant_rights.has(reader.jid, tournament.terms):
            text = Text.joined(" ", (text, does_not_play(reader.jid, tournament.terms)))
        elif reader:
            text = Text.joined(" ", (text, Text("Guests have no rating, so you are no longer in it.")))
        return Notice.of("tournament-changed", text, tournament=id, starts_at=tournament.plan.starts_at, entered=is_in)
