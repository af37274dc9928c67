"""The ways to rank poker hands: how strong a player's cards are, which five play, and what they are called."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import combinations

from games.poker.cards import CARD_NUMBERS, RANK_NAMES, RANKS
from games.poker.evaluator import evaluate_cards, evaluate_omaha_cards
from tablehall import Text

_ACE_LOW = "A23456789TJQK"
_WHEEL = frozenset("A2345")
_RANK_PLURALS = {
    # Translators: With no article, as in "a pair of twos".
    "2": Text.in_context("card rank", "twos"),
    "3": Text.in_context("card rank", "threes"),
    "4": Text.in_context("card rank", "fours"),
    "5": Text.in_context("card rank", "fives"),
    "6": Text.in_context("card rank", "sixes"),
    "7": Text.in_context("card rank", "sevens"),
    "8": Text.in_context("card rank", "eights"),
    "9": Text.in_context("card rank", "nines"),
    "T": Text.in_context("card rank", "tens"),
    "J": Text.in_context("card rank", "jacks"),
    "Q": Text.in_context("card rank", "queens"),
    "K": Text.in_context("card rank", "kings"),
    "A": Text.in_context("card rank", "aces"),
}


class _Kind(IntEnum):
    """The kinds of high hand. Each value is the `place` of the worst hand of that kind."""

    ROYAL_FLUSH = 1
    STRAIGHT_FLUSH = 10
    FOUR_OF_A_KIND = 166
    FULL_HOUSE = 322
    FLUSH = 1599
    STRAIGHT = 1609
    THREE_OF_A_KIND = 2467
    TWO_PAIR = 3325
    PAIR = 6185
    HIGH_CARD = 7462


_KINDS = tuple(_Kind)
_STRAIGHTS = (_Kind.ROYAL_FLUSH, _Kind.STRAIGHT_FLUSH, _Kind.STRAIGHT)


@dataclass(frozen=True, slots=True)
class Ranking:
    """One way to compare hands, such as high or ace-to-five low."""

    side: str
    """`high` or `low`."""
    rate: Callable[[Sequence[str]], int | None]
    """Gives the strength of five cards: more is better, and None means that they do not qualify."""
    name: Callable[[Sequence[str]], Text]
    """Gives the name of the five cards that `best` returned: "a pair of jacks"."""
    ranks: str = RANKS
    """The ranks that can play, from the lowest."""
    omaha: bool = False
    """Exactly two cards of the hand play, with three of the board."""

    def strength(self, hole: Sequence[str], board: Sequence[str]) -> int | None:
        """The strength of the best five cards. None if there are too few cards, or no five qualify."""
        if self.rate is _high and not self.omaha and len(hole) + len(board) >= 5:
            return _high([*hole, *board])
        if self.rate is _high and self.omaha and (len(hole), len(board)) == (4, 5):
            return -int(evaluate_omaha_cards(*map(CARD_NUMBERS.__getitem__, [*board, *hole])))
        return max((rated for rated in map(self.rate, self._fives(hole, board)) if rated is not None), default=None)

    def best(self, hole: Sequence[str], board: Sequence[str]) -> list[str]:
        """The five cards that play, with repeated ranks first and then from the highest. Empty if no five qualify."""
        if (strength := self.strength(hole, board)) is None:
            return []
        five = next(five for five in self._fives(hole, board) if self.rate(five) == strength)
        held = [card[0] for card in five]
        order = _ACE_LOW if self.side == "high" and set(held) == _WHEEL else self.ranks
        return sorted(five, key=lambda card: (held.count(card[0]), order.index(card[0])), reverse=True)

    def kicker(self, winner: Sequence[str], loser: Sequence[str]) -> str | None:
        """The rank by which one five from `best` beats another of the same name. None if their names differ."""
        if _kind(winner) != _kind(loser):
            return None
        rank = next((won[0] for won, lost in zip(winner, loser, strict=True) if won[0] != lost[0]), None)
        return rank if rank in self.kickers(winner) else None

    def kickers(self, five: Sequence[str]) -> list[str]:
        """The ranks of five from `best` that their name leaves open, from the most important."""
        ranks = [card[0] for card in five]
        if len(set(ranks)) == 5 and (self.side == "low" or _kind(five) in _STRAIGHTS):  # A low names every rank.
            return []
        return [rank for rank in ranks[1:] if ranks.count(rank) == 1]

    def _fives(self, hole: Sequence[str], board: Sequence[str]) -> Iterable[Sequence[str]]:
        hole, board = ([card for card in cards if card[0] in self.ranks] for cards in (hole, board))
        if self.omaha:
            return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
        return combinations([*hole, *board], 5)


def place(cards: Sequence[str]) -> int:
    """Where the best five of five to seven cards stand among high hands: 1 is a royal flush."""
    return int(evaluate_cards(*map(CARD_NUMBERS.__getitem__, cards)))


def _kind(five: Sequence[str]) -> _Kind:
    return _KINDS[bisect_left(_KINDS, place(five))]


def _high(cards: Sequence[str]) -> int:
    return -place(cards)


def _deuce_to_seven(five: Sequence[str]) -> int:
    """The strength of five cards where the worst high hand wins.

    An ace is only high, so A-5-4-3-2 is no straight, and just beats A-6-4-3-2.
    """
    if {card[0] for card in five} == _WHEEL:
        return 2 * place([card.replace("5", "6") for card in five]) + 1
    return 2 * place(five)


def _ace_to_five(five: Sequence[str]) -> int:
    return _rate_ranks("".join(sorted([card[0] for card in five])))


@cache
def _rate_ranks(ranks: str) -> int:
    """The strength of five ranks in ace-to-five, where aces are low and straights and flushes do not count.

    The sizes of the groups of equal rank, and then their ranks, are read as the digits of one number. Less is better,
    so it is negated.
    """
    groups = sorted(((count, _ACE_LOW.index(rank)) for rank, count in Counter(ranks).items()), reverse=True)
    repeats, values = ("".join(f"{digit:x}" for digit in digits).ljust(5, "0") for digits in zip(*groups, strict=True))
    return -int(repeats + values, 16)


def _eight_or_better(five: Sequence[str]) -> int | None:
    strength = _ace_to_five(five)
    return strength if strength >= _rate_ranks("45678") else None


def _high_name(five: Sequence[str]) -> Text:
    first, second, *_ = dict.fromkeys(card[0] for card in five)
    return _name_kind(_kind(five), first, second)


@cache  # A view holds the name, so every showdown needs it, even between programs.
def _name_kind(kind: _Kind, first: str, second: str) -> Text:
    """The name of a high hand of this kind, whose two most important ranks are `first` and `second`.

    Aces have messages of their own, since a word before them may change: "paire de rois", but "paire d'as".
    """
    top, most, rest = RANK_NAMES[first], _RANK_PLURALS[first], _RANK_PLURALS[second]
    match kind:
        case _Kind.ROYAL_FLUSH:
            # Translators: A hand's name stands alone or after a colon, so it needs no article.
            return Text("a royal flush")
        case _Kind.STRAIGHT_FLUSH:
            # Translators: {rank} is its highest card, with no article.
            return Text("a straight flush, {rank} high", rank=top)
        case _Kind.FOUR_OF_A_KIND:
            # Translators: Four of a kind.
            return Text("four aces") if first == "A" else Text("four {ranks}", ranks=most)
        case _Kind.FULL_HOUSE:
            # Translators: {three} and {pair} are such as "kings" and "twos".
            return Text("a full house, {three} full of {pair}", three=most, pair=rest)
        case _Kind.FLUSH:
            # Translators: {rank} is its highest card, with no article.
            return Text("a flush, {rank} high", rank=top)
        case _Kind.STRAIGHT:
            # Translators: {rank} is its highest card, with no article.
            return Text("a straight, {rank} high", rank=top)
        case _Kind.THREE_OF_A_KIND:
            # Translators: Three of a kind.
            return Text("three aces") if first == "A" else Text("three {ranks}", ranks=most)
        case _Kind.TWO_PAIR:
            return Text("two pair, {higher} and {lower}", higher=most, lower=rest)
        case _Kind.PAIR:
            return Text("a pair of aces") if first == "A" else Text("a pair of {ranks}", ranks=most)
    # Translators: A hand with only a high card: "ace high".
    return Text("{rank} high", rank=top)


def _low_name(five: Sequence[str]) -> Text:
    ranks = [card[0].replace("T", "10") for card in five]
    return _name_ranks_low("-".join(ranks)) if len(set(ranks)) == 5 else _high_name(five)


@cache
def _name_ranks_low(ranks: str) -> Text:
    # Translators: A low hand: "7-5-4-3-2 low".
    return Text("{ranks} low", ranks=ranks)


def _deuce_to_seven_name(five: Sequence[str]) -> Text:
    as_played = [card.replace("5", "6") for card in five] if {card[0] for card in five} == _WHEEL else five
    return _low_name(five) if place(as_played) > _Kind.PAIR else _high_name(as_played)


HIGH = Ranking("high", _high, _high_name)
ACE_TO_FIVE = Ranking("low", _ace_to_five, _low_name, _ACE_LOW)
EIGHT_OR_BETTER = replace(ACE_TO_FIVE, ranks=_ACE_LOW[:8], rate=_eight_or_better)
DEUCE_TO_SEVEN = Ranking("low", _deuce_to_seven, _deuce_to_seven_name)
OMAHA_HIGH = replace(HIGH, omaha=True)
OMAHA_LOW = replace(EIGHT_OR_BETTER, omaha=True)
