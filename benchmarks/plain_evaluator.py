"""What the poker house's estimate of a hand costs with the evaluator in plain Python, against phevaluator.

Run it with the project's Python: python benchmarks/plain_evaluator.py
"""

import time
from random import Random
from types import ModuleType
from unittest.mock import patch

import phevaluator

from games.poker import plain_evaluator, ranking
from games.poker.agents.equity import equity
from games.poker.cards import DECK
from games.poker.variants import VARIANTS

OPPONENTS = 5
HANDS = 20
RUNS = 3


def seconds_an_estimate(evaluator: ModuleType, name: str) -> float:
    """The processor seconds for one estimate, on the first street."""
    random, variant = Random(1), VARIANTS[name]
    held = variant.streets[0].down + variant.streets[0].up
    functions = {function: getattr(evaluator, function) for function in ("evaluate_cards", "evaluate_omaha_cards")}
    with patch.multiple(ranking, **functions):
        start = time.process_time()
        for _ in range(HANDS):
            equity(random.sample(DECK, held), [], [[]] * OPPONENTS, random, variant=variant)
        return (time.process_time() - start) / HANDS


def main() -> None:
    for name in "holdem", "omaha":
        runs = [[seconds_an_estimate(one, name) for one in (phevaluator, plain_evaluator)] for _ in range(RUNS)]
        native, plain = map(min, zip(*runs, strict=True))
        print(f"{name}: {native * 1e3:.1f} ms by phevaluator, {plain * 1e3:.1f} by ours. Ratio: {plain / native:.2f}")


if __name__ == "__main__":
    main()
