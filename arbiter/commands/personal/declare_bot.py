"""`declare bot`, by which an account is marked as a bot, is ranked and paired among bots, and opts in to variants."""

from dataclasses import dataclass

from arbiter.commands.definition import Parameter, command
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.lapses import Lapses
from arbiter.lobby.matchmaking import Matchmaking
from arbiter.lobby.variant_rights import VariantRights, does_not_play
from arbiter.outbound.player_routes import Router
from arbiter.players.profiles import Profiles
from arbiter.table.variants import variants
from arbiter.tournaments.director import Director
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.registry import Registry
from tablehall import Notice, Refusal, Text


def _read_variants(text: str) -> list[str]:
    """The variants' words. "all" is those of today, so that a bot is never opted in to one that is added later."""
    known = list(dict.fromkeys(variant.word for variant in variants()))
    words = text.lower().replace(",", " ").split()
    if unknown := [word for word in words if word not in (*known, "all")]:
        fault = Text('There is no variant "{word}" here.', word=unknown[0])
        choice = Text("Choose from: {names}.", names=", ".join((*known, "all")))
        raise Refusal("not-found", Text.joined(" ", (fault, choice)))
    return [word for word in known if word in words or "all" in words]


_VARIANTS = Parameter(Text.in_context("parameter", "VARIANTS"), _read_variants, rest=True, optional=True, in_form=False)


@dataclass(eq=False)
class DeclareBot(Feature):
    router: Router
    profiles: Profiles
    variant_rights: VariantRights
    challenges: Challenges
    lapses: Lapses
    matchmaking: Matchmaking
    registry: Registry
    entries: Entries
    director: Director

    @command(
        "declare bot",
        Text("mark this account as a bot, for good, and name the variants that it plays"),
        _VARIANTS,
        example="declare bot crazyhouse atomic",
        in_lobby=True,
    )
    def declare_bot(self, call: Call, words: list[str] | None) -> Notice:
        """Each declaration replaces the variants of the last, so a program that knows of none is kept out of all."""
        profile, words = self.profiles[call.player], words or []
        if not profile.bot or words != profile.preferences.variants:
            was_bot, profile.bot, profile.preferences.variants = profile.bot, True, words
            self.profiles.save(profile)
            self._end_challenges_to_other_variants(call.player)
            self._leave_tournaments_of_other_variants(call.player)
            if not was_bot:
                self.matchmaking.mark_as_bot(call.player)
        marked = Text("This account is marked as a bot for good, and is ranked among bots.")
        titles = [variant.title for variant in variants() if variant.word in words]
        opted = Text("It has opted in to {variants}.", variants=Text.listed(titles)) if words else None
        return Notice.of("declared", Text.joined(" ", (marked, opted)), variants=words)

    def _end_challenges_to_other_variants(self, bot: str) -> None:
        for sent in (*self.challenges.sent_by(bot), *self.challenges.sent_to(bot)):
            if self.variant_rights.has(bot, sent.terms):
                continue
            why = does_not_play(bot, sent.terms)
            if sent.sender == bot:
                self.lapses.withdraw(sent, why)
            else:
                self.challenges.remove(sent)
                self.router.tell(sent.contact, Notice.of("declined", why, id=sent.id))

    def _leave_tournaments_of_other_variants(self, bot: str) -> None:
        for tournament in self.registry:
            entrant = self.registry.entrant(tournament, bot)
            if entrant and entrant.status == "in" and not self.variant_rights.has(bot, tournament.terms):
                self.entries.leave(tournament, entrant)
                self.director.advance(tournament)
