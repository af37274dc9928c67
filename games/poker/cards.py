"""The deck, and how cards are written for people. In data a card is its rank and its suit: `As`, `Td`."""

from collections.abc import Iterable

from tablehall import Style, Text

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}
"""Each card as the evaluators and the learners take it: four times its rank, plus its suit."""

RANK_NAMES = {
    # Translators: With no article, as in "two of clubs" and "a flush, king high".
    "2": Text.in_context("card rank", "two"),
    "3": Text.in_context("card rank", "three"),
    "4": Text.in_context("card rank", "four"),
    "5": Text.in_context("card rank", "five"),
    "6": Text.in_context("card rank", "six"),
    "7": Text.in_context("card rank", "seven"),
    "8": Text.in_context("card rank", "eight"),
    "9": Text.in_context("card rank", "nine"),
    "T": Text.in_context("card rank", "ten"),
    "J": Text.in_context("card rank", "jack"),
    "Q": Text.in_context("card rank", "queen"),
    "K": Text.in_context("card rank", "king"),
    "A": Text.in_context("card rank", "ace"),
}
_SUIT_NAMES = {
    "c": Text.in_context("suit", "clubs"),
    "d": Text.in_context("suit", "diamonds"),
    "h": Text.in_context("suit", "hearts"),
    "s": Text.in_context("suit", "spades"),
}
# Translators: A card: "ten of diamonds".
_CARD_NAMES = {card: Text("{rank} of {suit}", rank=RANK_NAMES[card[0]], suit=_SUIT_NAMES[card[1]]) for card in DECK}
_SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_IN_COLOUR = "\N{VARIATION SELECTOR-16}"


def write_card(card: str, style: Style) -> str:
    """One card in a reader's style: "ten of diamonds", "Td" or "10♦"."""
    if style == "words":
        return _CARD_NAMES[card]
    return card if style == "letters" else card[0].replace("T", "10") + _SUIT_SIGNS[card[1]] + _IN_COLOUR


def write_cards(cards: Iterable[str], style: Style = "pieces") -> str:
    written = (write_card(card, style) for card in cards)
    if style == "words":
        return Text.joined(", ", written)
    return f"[{' '.join(written)}]" if style == "letters" else " ".join(written)
