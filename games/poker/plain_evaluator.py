"""Places high hands exactly as phevaluator does, in plain Python, for the systems for which it has no wheel.

A card is a number: four times its rank, plus its suit. A hand's place runs from 1, a royal flush, to 7,462.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement

_RANKS, _SUITS = range(13), range(4)
_WHEEL = [12, 3, 2, 1, 0]
_KEYS = tuple(5**rank for rank in _RANKS for _ in _SUITS)
"""By card. No rank comes five times, so the sum of a hand's keys tells how many it has of each."""


def evaluate_cards(*cards: int) -> int:
    """The place of the best five of five to seven cards."""
    suits = [card % 4 for card in cards]
    for suit in suits[:-4]:
        if suits.count(suit) >= 5:  # Too few cards are left for a full house, or for four of a kind.
            return _best(sum([_KEYS[card] for card in cards if card % 4 == suit]), True)
    return _best(sum([_KEYS[card] for card in cards]), False)


def evaluate_omaha_cards(*cards: int) -> int:
    """The place of the best hand that takes three of the first five cards, the board, and two of the last four."""
    board, hole = cards[:5], cards[5:]
    best = _best_omaha(board, hole, False)
    for suit in _SUITS:
        if len(shared := [card for card in board if card % 4 == suit]) >= 3:
            held = [card for card in hole if card % 4 == suit]
            return min(best, _best_omaha(shared, held, True)) if len(held) >= 2 else best
    return best


def _best_omaha(board: Sequence[int], hole: Sequence[int], suited: bool) -> int:
    places = _places()[suited]
    twos = [_KEYS[a] + _KEYS[b] for a, b in combinations(hole, 2)]
    threes = [_KEYS[a] + _KEYS[b] + _KEYS[c] for a, b, c in combinations(board, 3)]
    return min([places[two + three] for two in twos for three in threes])


@cache  # There are under 80,000 such sums.
def _best(total: int, suited: bool) -> int:
    """The place of the best five of the ranks whose keys add up to `total`."""
    if place := _places()[suited].get(total):
        return place
    return min(_best(total - 5**rank, suited) for rank in _RANKS if total // 5**rank % 5)


@cache
def _places() -> dict[bool, dict[int, int]]:
    """The place of every hand of five cards, by whether they share a suit and then by the sum of their keys."""
    hands = [(ranks, False) for ranks in combinations_with_replacement(_RANKS, 5) if ranks[0] != ranks[4]]
    hands += [(ranks, True) for ranks in combinations(_RANKS, 5)]
    places: dict[bool, dict[int, int]] = {False: {}, True: {}}
    for place, (ranks, suited) in enumerate(sorted(hands, key=lambda hand: _strength(*hand), reverse=True), 1):
        places[suited][sum(5**rank for rank in ranks)] = place
    return places


def _strength(five: Sequence[int], suited: bool) -> tuple[tuple[int, ...], list[int]]:
    """Orders hands of five ranks: by the sizes of their groups of equal rank, and then by those groups' ranks.

    Straights and flushes are given sizes that put them between the right kinds.
    """
    groups = sorted(((size, rank) for rank, size in Counter(five).items()), reverse=True)
    sizes, ranks = tuple(size for size, _ in groups), [rank for _, rank in groups]
    if ranks == _WHEEL:
        ranks = [3, 2, 1, 0, -1]
    if len(ranks) == 5 and ranks[0] - ranks[4] == 4:
        return (5,) if suited else (3, 1, 2), ranks
    return (3, 1, 3) if suited else sizes, ranks
