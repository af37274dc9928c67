"""Prints `starting_hands.txt`, by dealing every starting hand against every other: `python -m` this module."""

from itertools import combinations, pairwise
from random import Random

from games.poker.evaluator import evaluate_cards
from games.poker.no_limit.holdings import PAIRS, TIERS, Cards, starting_hand

_BOARDS = 6000
_STRONG = 30  # The hands are ordered by their equity against all hands, plus that against so many of the best.


def table(boards: int, random: Random) -> list[str]:
    """A line for each starting hand, best first: its name, and its equity in thousandths against each tier."""
    pairs: dict[str, list[Cards]] = {}
    for pair in PAIRS:
        pairs.setdefault(starting_hand(pair), []).append(pair)
    names, hands = list(pairs), range(len(pairs))
    won, met = [[0.0] * len(names) for _ in hands], [[0] * len(names) for _ in hands]
    for _ in range(boards):
        board = random.sample(range(52), 5)
        holes = ((hand, random.choice(pairs[names[hand]])) for hand in hands)
        dealt = [(evaluate_cards(*board, *two), hand, set(two)) for hand, two in holes if set(two).isdisjoint(board)]
        for (place, one, cards), (other_place, other, other_cards) in combinations(dealt, 2):
            if cards.isdisjoint(other_cards):
                share = 0.5 if place == other_place else place < other_place
                won[one][other] += share
                won[other][one] += 1 - share
                met[one][other] += 1
                met[other][one] += 1

    def equity(hand: int, rivals: list[int]) -> float:
        mirror = max(met[hand]) / 2 * (hand in rivals) * len(pairs[names[hand]])  # It splits with its like.
        wins, meetings = (sum(row[one] * len(pairs[names[one]]) for one in rivals) for row in (won[hand], met[hand]))
        return (wins + mirror / 2) / (meetings + mirror)

    order = sorted(hands, key=lambda hand: -equity(hand, list(hands)))
    strong = order[:_STRONG]
    order.sort(key=lambda hand: -equity(hand, list(hands)) - equity(hand, strong))
    tiers = [order[start:end] for start, end in pairwise(TIERS)]
    return [" ".join([names[hand], *(f"{1000 * equity(hand, tier):.0f}" for tier in tiers)]) for hand in order]


if __name__ == "__main__":
    print("# Equities in thousandths against each tier. Made by: python -m games.poker.no_limit.tabulate")
    print(*table(_BOARDS, Random(0)), sep="\n")
