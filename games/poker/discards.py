"""Reads a draw: `pat`, `discard As 7d`, or by position, which gives nothing away in a room: `discard 1 4`."""

import re
from collections.abc import Sequence
from itertools import combinations

from tablehall import Refusal, Text

# Translators: Give each word to type as the first form of its "typed" message, or else in English.
PROMPT = Text("Type pat, or discard and the positions of the cards, as in discard 1 4.")

_CARD = r"(?:10|[2-9tjqka])[cdhs]"
_DRAW = re.compile(
    rf"(?P<pat>(?:stand[ -])?pat|discard (?:none|nothing))|discard(?P<what> all|(?:[ ,]*(?:{_CARD}|[0-9]))*)"
)
_SUITS = str.maketrans("♣♦♥♠", "cdhs", "\N{VARIATION SELECTOR-16}[]")


def is_draw(plain: str) -> bool:
    """Whether normalised words are a draw, legal or not."""
    return _DRAW.fullmatch(plain.translate(_SUITS)) is not None


def read_draw(plain: str, hole: Sequence[str]) -> str:
    """The action for normalised words: `pat`, or `discard` and the cards in the order held. Or raises `Refusal`.

    Others in a room may see a refusal, so it names no card.
    """
    if not (match := _DRAW.fullmatch(plain.translate(_SUITS))):
        # Translators: To draw is to change cards.
        raise Refusal("illegal", Text("It is time to draw.").with_advice(PROMPT))
    if match["pat"]:
        return "pat"
    held = {str(position): card for position, card in enumerate(hole, 1)} | {card.lower(): card for card in hole}
    named = re.findall(rf"{_CARD}|[0-9]", match["what"])
    cards = hole if match["what"] == " all" else [held.get(word.replace("10", "t"), "") for word in named]
    if not cards:
        raise Refusal("ambiguous", Text("Say which cards.").with_advice(PROMPT))
    if not all(cards) or len(set(cards)) < len(cards):
        raise Refusal("illegal", Text("Name only cards that you hold, each once.").with_advice(PROMPT))
    return " ".join(["discard", *(card for card in hole if card in cards)])


def every_draw(hole: Sequence[str]) -> list[str]:
    thrown = (cards for count in range(1, len(hole) + 1) for cards in combinations(hole, count))
    return ["pat", *(" ".join(["discard", *cards]) for cards in thrown)]
