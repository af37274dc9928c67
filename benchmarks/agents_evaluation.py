"""Compares the batch hand evaluator's speed with eval7's, and its ranking with eval7's and phevaluator's.

Run it from the project's root: python -m benchmarks.agents_evaluation
"""

import sys
from time import process_time

import eval7
import numpy as np
from phevaluator import evaluate_cards

from games.poker.cards import DECK
from games.poker.limit.batch import strengths

HANDS, TURNS, LEAST_RATIO = 500_000, 5, 30


def places(values: object) -> np.ndarray:
    """The rank of each value among the distinct values, so that evaluators with different scales can be compared."""
    return np.unique(values, return_inverse=True)[1]


def main() -> int:
    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52, dtype=np.uint8), (HANDS, 1)), axis=1)
    hands, cards = decks[:, :7].copy(), [eval7.Card(card) for card in DECK]
    their_hands, evaluate = [[cards[card] for card in hand] for hand in hands.tolist()], eval7.evaluate
    strengths(hands[:1])
    ours = theirs = 0.0
    for _ in range(TURNS):
        began = process_time()
        found = strengths(hands)
        between = process_time()
        their_found = list(map(evaluate, their_hands))
        ours, theirs = ours + between - began, theirs + process_time() - between
    orders = {"phevaluator": [-evaluate_cards(*hand) for hand in hands.tolist()], "eval7": their_found}
    agreed = {name: np.array_equal(places(found), places(values)) for name, values in orders.items()}
    print(f"Batch: {TURNS * HANDS / ours / 1e6:6.1f} million hands a CPU-second")
    print(f"eval7: {TURNS * HANDS / theirs / 1e6:6.1f} million")
    print(f"Ratio: {theirs / ours:6.1f} (target: at least {LEAST_RATIO})")
    for name, same in agreed.items():
        print(f"{HANDS:,} hands are in {'the same' if same else 'ANOTHER'} order by {name}")
    return theirs / ours < LEAST_RATIO or not all(agreed.values())


if __name__ == "__main__":
    sys.exit(main())
