"""The evaluator in plain Python gives phevaluator's answers."""

from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from games.poker import plain_evaluator

phevaluator = pytest.importorskip("phevaluator")
DECKS = {"whole": range(52), "two suits": range(0, 52, 2), "ace to six": [*range(20), *range(48, 52)]}


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_set_of_ranks_has_the_same_place_in_one_suit_and_in_several(size):
    ranks = [held for held in combinations_with_replacement(range(13), size) if max(map(held.count, held)) < 5]
    hands = [[4 * rank + n % 4 for n, rank in enumerate(held)] for held in ranks]
    hands += combinations(range(0, 52, 4), size)
    assert [hand for hand in hands if plain_evaluator.evaluate_cards(*hand) != phevaluator.evaluate_cards(*hand)] == []


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize(("name", "size"), [("evaluate_cards", 6), ("evaluate_cards", 7), ("evaluate_omaha_cards", 9)])
def test_random_hands_have_the_same_place(name, size, deck):
    random, ours, theirs = Random(1), getattr(plain_evaluator, name), getattr(phevaluator, name)
    hands = [random.sample(DECKS[deck], size) for _ in range(3000)]
    assert [hand for hand in hands if ours(*hand) != theirs(*hand)] == []
