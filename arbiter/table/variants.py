"""The variants of the installed games, and the names that people have for them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tablehall import Refusal, game_names, load_game

_MOST_WORDS_IN_A_NAME = 5


class Variant(NamedTuple):
    game: str
    word: str

    @property
    def title(self) -> str:
        return load_game(self.game).variants[self.word]


def variants() -> list[Variant]:
    return [Variant(game, word) for game in game_names() for word in load_game(game).variants]


def named_variant(text: str) -> Variant | None:
    """The variant that words name, with or without its game: "koth", "chess king of the hill". Its game reads them."""
    words = text.lower().split()
    for game in (game for game in map(load_game, game_names()) if game.variants):
        with suppress(Refusal):
            format = game.configure([word for word in words if word != game.name])
            if (word := format.options.get("variant", "")) in game.variants and format == game.configure([word]):
                return Variant(game.name, word)
    return None


def leading_variant(words: Sequence[str]) -> Variant | None:
    """The variant whose name the words start with, as "king of the hill 5+3" does."""
    starts = (" ".join(words[:count]) for count in range(1, min(len(words), _MOST_WORDS_IN_A_NAME) + 1))
    return next(filter(None, map(named_variant, starts)), None)
