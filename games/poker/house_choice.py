"""The level and the style of the house players that a table's words choose: `easy`, `loose aggressive`, `mixed`."""

from collections.abc import Sequence
from typing import NamedTuple

from games.poker.stake_options import bad_option
from tablehall import Json, Text

_NAMES = {
    # Translators: How well the house plays, in a list after "house:" in a table's title.
    "easy": Text.in_context("poker house", "easy"),
    "medium": Text.in_context("poker house", "medium"),
    "hard": Text.in_context("poker house", "hard"),
    # Translators: The house plays few hands.
    "tight": Text.in_context("poker house", "tight"),
    # Translators: The house plays many hands.
    "loose": Text.in_context("poker house", "loose"),
    "passive": Text.in_context("poker house", "passive"),
    "aggressive": Text.in_context("poker house", "aggressive"),
    # Translators: Each house player has a style of its own.
    "mixed": Text.in_context("poker house", "mixed"),
}
_RIVAL_WORDS = (("easy", "medium", "hard"), ("tight", "loose", "mixed"), ("passive", "aggressive", "mixed"))
_USUAL = "hard"


class Temper(NamedTuple):
    """A style of play. Each number is -1, 0 or 1."""

    looseness: int = 0
    aggression: int = 0


_MIXED = (Temper(-1, 1), Temper(1, -1), Temper(1, 1), Temper(-1, -1), Temper())


def read_choice(text: str) -> tuple[list[str], str]:
    """The words for the house in a lower-case text, in a fixed order and without "hard"; and the rest of the text."""
    named, others = set[str](), []
    for word in text.split():
        if (parts := set(word.strip(",").split("-"))) <= _NAMES.keys():
            named |= parts
        else:
            others.append(word)
    if any(len(named.intersection(rivals)) > 1 for rivals in _RIVAL_WORDS):
        raise bad_option(Text("Give the house one level and one style."), "poker easy loose passive")
    return [word for word in _NAMES if word in named - {_USUAL}], " ".join(others)


def house_of(source: Json) -> Json:
    """A copy of the key `house` from a table's options or a setup. Empty if no level or style was chosen."""
    return {"house": list(source["house"])} if "house" in source else {}


def title_of(choice: Sequence[str]) -> Text:
    # Translators: In a table's title. {choice} is such as "easy, loose".
    return Text("(house: {choice})", choice=Text.joined(", ", [_NAMES[word] for word in choice]))


def temper_of(choice: Sequence[str], seat: int) -> Temper:
    if "mixed" in choice:
        return _MIXED[seat % len(_MIXED)]
    return Temper(("loose" in choice) - ("tight" in choice), ("aggressive" in choice) - ("passive" in choice))
