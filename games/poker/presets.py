"""Reads a script of preset deals for the arena: a line for each hand, naming the top of its deck."""

import re
from random import Random

from games.poker.cards import DECK
from games.poker.layout import shuffled_deck
from games.poker.variants import Variant
from tablehall import Json, Refusal


def read_presets(variant: Variant, script: str) -> list[Json]:
    presets = []
    for number, line in enumerate(script.splitlines(), 1):
        top = [card.capitalize() for card in re.findall(r"\S\S?", line)]
        for place, card in enumerate(top):
            if card not in DECK or card in top[:place]:
                fault = "comes twice" if card in DECK else "is not a card"
                raise Refusal("malformed", f"Line {number} of the script: {card!r} {fault}. Write cards as As Td 7c.")
        if top:
            shuffled = shuffled_deck(variant, Random(" ".join(top)))
            rest = [card for card in shuffled[: len(DECK)] if card not in top]
            presets.append({"deck": top + rest + shuffled[len(DECK) :]})
    return presets
