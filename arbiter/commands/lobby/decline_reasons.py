"""The reasons that `decline` can give. They are codes, so they can be translated, and cannot carry abuse."""

from dataclasses import dataclass

from arbiter.commands.definition import Parameter
from components.runtime.titles import game_name, pool_name
from tablehall import Json, Refusal, Text, game_names
from tablehall.wire.clocks import SPEEDS
from tablehall.wire.declining import REASONS, Reason, read_reason


@dataclass(frozen=True)
class GivenReason:
    code: Reason
    choices: list[str]
    """The games or the speeds that would be accepted."""

    @property
    def keys(self) -> Json:
        return {"reason": self.code, "choices": self.choices}

    def sentence(self, name: str, game: str) -> Text:
        """Why the player of this name has declined this game."""
        if self.choices:
            played = (game_name(one) if self.code == "game" else pool_name(f"{game} {one}") for one in self.choices)
            # Translators: {games} is a list such as "chess and poker", or "chess blitz and chess rapid".
            return Text("{name} plays only {games}.", name=name, games=Text.listed(played))
        return {
            "busy": Text("{name} is busy with other games. Try again later.", name=name),
            "leaving": Text("{name} is about to log out.", name=name),
            "game": Text("{name} does not play this game.", name=name),
            "speed": Text("{name} does not play at this speed.", name=name),
            "rated": Text("{name} plays only rated games.", name=name),
            "casual": Text("{name} plays only casual games.", name=name),
            "opponent": Text("{name} plays only against certain opponents.", name=name),
            "unable": Text("{name} cannot take a seat in this game just now.", name=name),
        }[self.code]


def _read(word: str) -> GivenReason:
    """Choices that this hall does not have are passed over, since a bot may play in several."""
    if (found := read_reason(word)) is None:
        fault = Text('"{word}" is not a reason that the hall can pass on.', word=word)
        raise Refusal("malformed", Text.joined(" ", (fault, Text("Choose from: {names}.", names=", ".join(REASONS)))))
    code, choices = found
    known = {"game": game_names(), "speed": SPEEDS}.get(code, ())
    return GivenReason(code, [one for one in known if one in choices])


WHY = Parameter(Text.in_context("parameter", "REASON"), _read, optional=True, in_form=False)
