"""The order of dealing: which places of the deck go to whom, worked out from what everyone can see."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from games.poker.cards import DECK
from games.poker.variants import Variant


class Layout(NamedTuple):
    """The places in the deck of the cards that each player and the board get. From 52 on they are in the muck."""

    given: dict[int, list[int]]
    """For each player, the places of all their cards, in the order dealt."""
    drawn: dict[int, list[int]]
    """For each player, the places of the cards of their latest draw."""
    board: list[int]


def deck_size(variant: Variant) -> int:
    """A draw game can run out of cards, so its deck goes on with a second shuffle."""
    return len(DECK) * (2 if variant.draws else 1)


def shuffled_deck(variant: Variant, random: Random) -> list[str]:
    return [card for _ in range(deck_size(variant) // len(DECK)) for card in random.sample(DECK, len(DECK))]


def lay_out(
    variant: Variant, order: Sequence[int], folded: Mapping[int, int], discards: Mapping[tuple[int, int], int]
) -> Layout:
    """Works out the layout of a hand whose players are dealt in this `order`.

    `folded` gives the street on which each player folded, and `discards` a count for each street and player.
    """
    layout, top = Layout({player: [] for player in order}, {}, []), 0
    for number, street in enumerate(variant.streets):
        live = [player for player in order if folded.get(player, number) >= number]
        each, shared = street.down + street.up, street.board
        if each and top + each * len(live) > len(DECK):
            each, shared = 0, each
        for player in live:
            count = each + discards.get((number, player), 0)
            layout.given[player] += range(top, top + count)
            if (number, player) in discards:
                layout.drawn[player] = list(range(top, top + count))
            top += count
        layout.board.extend(range(top, top + shared))
        top += shared
    return layout
