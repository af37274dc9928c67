"""Keeps a declared bot out of each variant until it opts in, since a bot takes any game that has its game's name."""

from dataclasses import dataclass

from arbiter.players.profiles import Profiles
from arbiter.table.terms import Terms
from components.runtime.config.settings import Settings
from tablehall import Refusal, Text


@dataclass(eq=False)
class VariantRights:
    """The profile of whoever is asked about must be cached."""

    settings: Settings
    profiles: Profiles

    def has(self, player: str, terms: Terms) -> bool:
        if terms.variant is None or self.settings.is_house(player):
            return True
        profile = self.profiles[player]
        return not profile.bot or terms.variant.word in profile.preferences.variants

    def check(self, player: str, terms: Terms) -> None:
        """Raises a `Refusal` that tells a bot how to opt in."""
        if terms.variant and not self.has(player, terms):
            text = Text("This account is a bot that has not opted in to {variant}.", variant=terms.variant.title)
            words = " ".join(("declare bot", *self.profiles[player].preferences.variants, terms.variant.word))
            raise Refusal("forbidden", text.with_advice(Text('Type "{words}" if it knows the rules.', words=words)))

    def check_opponent(self, opponent: str, terms: Terms) -> None:
        """As `check`, but the refusal is for whoever wants to play the bot."""
        if not self.has(opponent, terms):
            raise Refusal("forbidden", does_not_play(opponent, terms))


def does_not_play(bot: str, terms: Terms) -> Text:
    assert terms.variant
    return Text("{name} is a bot that does not play {variant}.", name=bot, variant=terms.variant.title)
