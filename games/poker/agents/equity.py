"""A hand's share of the pot at a showdown, estimated by dealing it out many times."""

from collections.abc import Iterator, Sequence
from random import Random

from games.poker.cards import DECK, RANKS
from games.poker.ranking import DEUCE_TO_SEVEN
from games.poker.variants import VARIANTS, Variant

_NINE_LOW = DEUCE_TO_SEVEN.rate(["9c", "8d", "7d", "6d", "4d"]) or 0
_EIGHT_LOW = DEUCE_TO_SEVEN.rate(["8c", "7d", "6d", "5d", "3d"]) or 0


def equity(
    hole: Sequence[str],
    board: Sequence[str],
    opponents: Sequence[Sequence[str]],
    random: Random,
    deals: int = 200,
    *,
    variant: Variant = VARIANTS["holdem"],
    dead: Sequence[str] = (),
    draws: int = 0,
) -> float:
    """The hand's expected share of the pot, from 0 to 1.

    `opponents` holds each opponent's up-cards, and their other cards are random. `dead` cards cannot be dealt, and
    `draws` is the number of draws that the hand still has.
    """
    seen = {*hole, *board, *dead, *(card for up in opponents for card in up)}
    unseen = [card for card in DECK if card not in seen]
    size = sum(street.down + street.up for street in variant.streets)
    shared = sum(street.board for street in variant.streets)
    if variant.stud and board:
        size, shared = size - 1, 1
    wanted = shared - len(board) + sum(size - len(cards) for cards in (hole, *opponents))
    won = 0.0
    for _ in range(deals):
        stub = _stub(unseen, wanted, random)
        hands = [_fill(cards, size, stub) for cards in (hole, *opponents)]
        if variant.draws:
            all_draws = len(variant.streets) - 1
            hands = [_draw(hand, all_draws if n else draws, unseen, random) for n, hand in enumerate(hands)]
        won += _share(variant, hands, _fill(board, shared, stub))
    return won / deals


def worth_keeping(hole: Sequence[str], draws: int) -> list[str]:
    """The cards to keep in deuce-to-seven, with `draws` left: a made low, or up to four different ranks below nine."""
    if (DEUCE_TO_SEVEN.rate(hole) or 0) >= (_NINE_LOW if draws == 1 else _EIGHT_LOW):
        return list(hole)
    by_rank = {card[0]: card for card in hole}
    return [by_rank[rank] for rank in RANKS[: RANKS.index("9")] if rank in by_rank][:4]


def _stub(unseen: Sequence[str], wanted: int, random: Random) -> Iterator[str]:
    """Random cards for one deal. A full stud table needs more than there are, so they then repeat."""
    drawn = random.sample(unseen, min(wanted, len(unseen)))
    return iter(drawn + drawn)


def _fill(cards: Sequence[str], size: int, stub: Iterator[str]) -> list[str]:
    return [*cards, *(next(stub) for _ in range(size - len(cards)))]


def _draw(hand: list[str], draws: int, unseen: Sequence[str], random: Random) -> list[str]:
    """The hand after so many draws, keeping what `worth_keeping` says at each."""
    for left in range(draws, 0, -1):
        if len(kept := worth_keeping(hand, left)) < len(hand):
            fresh = (card for card in random.sample(unseen, len(hand)) if card not in kept)
            hand = _fill(kept, len(hand), fresh)
    return hand


def _share(variant: Variant, hands: Sequence[Sequence[str]], board: Sequence[str]) -> float:
    """The first hand's share of the pot at a showdown."""
    parts = []
    for ranking in variant.rankings:
        strengths = [ranking.strength(hand, board) for hand in hands]
        if (best := max((strength for strength in strengths if strength is not None), default=None)) is not None:
            parts.append((strengths[0] == best) / strengths.count(best))
    return sum(parts) / len(parts)
