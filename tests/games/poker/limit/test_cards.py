"""Starting classes, strengths, win rates and buckets."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

from games.poker.cards import RANKS
from games.poker.evaluator import evaluate_cards
from games.poker.limit.batch import strengths, win_rates
from games.poker.limit.buckets import FINE, Buckets, plain
from games.poker.limit.deals import FULL_TABLE, deal
from games.poker.limit.evaluation import BITS, lookups, strength
from games.poker.limit.isomorphism import representative, starting_class
from games.poker.limit.winrate import win_rate
from tests.games.poker.limit.spots import cards, some_deals


def class_name(number):
    """As players write it: `AA`, `AKs`, `72o`."""
    row, column = divmod(number, 13)
    return RANKS[max(row, column)] + RANKS[min(row, column)] + ("" if row == column else "s" if row > column else "o")


def shuffled(count):
    return np.random.default_rng(1).permuted(np.tile(np.arange(52), (count, 1)), axis=1)


def test_the_1326_starting_hands_fall_into_169_classes():
    sizes = Counter(starting_class(list(combinations(range(52), 2))).tolist())
    assert Counter((class_name(number)[2:], size) for number, size in sizes.items()) == {
        ("", 6): 13,
        ("s", 4): 78,
        ("o", 12): 78,
    }
    assert all(starting_class(representative(number)) == number for number in range(169))


@pytest.mark.parametrize(("hole", "name"), [("Kh Ah", "AKs"), ("As Ks", "AKs"), ("2c 7d", "72o"), ("9c 9s", "99")])
def test_a_class_ignores_order_and_the_names_of_suits(hole, name):
    assert class_name(int(starting_class(cards(hole)))) == name


def test_every_set_of_ranks_and_random_hands_are_in_the_evaluators_order():
    ranks = [held for held in combinations_with_replacement(range(13), 7) if max(Counter(held).values()) <= 4]
    flushes = [[*(4 * rank + 3 for rank in held), 4 * held[0], 4 * held[0] + 1] for held in combinations(range(13), 5)]
    hands = np.vstack([4 * np.array(ranks) + np.arange(1, 8) % 4, flushes, shuffled(50_000)[:, :7]])
    expected = [7463 - evaluate_cards(*hand) for hand in hands.tolist()]
    assert strengths(hands.astype(np.uint8)).tolist() == expected
    assert strength(BITS[hands].sum(axis=1), *lookups()).tolist() == expected


@pytest.mark.parametrize("hand", [[0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5, 52], [0, 1, 2, 3, 4, 5, 5]])
def test_what_is_not_seven_different_cards_is_refused(hand):
    with pytest.raises(ValueError, match="card"):
        strengths(np.array([hand], np.uint8))


@pytest.mark.parametrize(("hole", "known"), [("Ac Ad", 0.852), ("As Ks", 0.670), ("2c 2d", 0.503), ("3c 2d", 0.323)])
def test_win_rates_before_the_flop_are_the_known_ones(hole, known):
    assert win_rate(cards(hole), []).rate == pytest.approx(known, abs=0.012)


def test_the_win_rate_on_the_river_is_exact():
    hole, board = cards("Qh 7c"), cards("Qs 9d 7h 2h Kh")
    mine, rest = evaluate_cards(*hole, *board), set(range(52)) - {*hole, *board}
    signs = [np.sign(evaluate_cards(*rival, *board) - mine) for rival in combinations(rest, 2)]
    assert win_rate(hole, board) == pytest.approx(((np.mean(signs) + 1) / 2, 0))


def test_a_draw_has_more_spread_than_a_made_hand():
    board = cards("Kh 9h 4c")
    assert win_rate(cards("6h 5h"), board).spread > 1.5 * win_rate(cards("9c 8d"), board).spread


@pytest.mark.parametrize("size", [3, 4, 5])
def test_training_sees_the_win_rates_that_a_table_sees(size):
    holes, boards = shuffled(40)[:, :2], shuffled(40)[:, 2 : 2 + size]
    assert win_rates(holes, boards) == pytest.approx(np.array(list(map(win_rate, holes, boards))), abs=1e-12)


@pytest.mark.parametrize(("shapes", "counts"), [(plain(), [5] * 4), (plain(8), [8] * 4), (FINE, [169, 200, 160, 50])])
def test_buckets_hold_equal_shares_of_fresh_hands(shapes, counts):
    start, rate, spread, _ = some_deals()
    buckets = Buckets.from_arrays(Buckets.cut(rate[:, 0], spread[:, 0], shapes).arrays())
    assert buckets.counts == counts
    for street in (1, 2, 3):
        found = buckets.of(street, start[:, 1], rate[:, 1, street], spread[:, 1, street])
        assert found.max() == counts[street] - 1
        assert np.bincount(found).cumsum() / len(found) == pytest.approx(
            np.linspace(0, 1, counts[street] + 1)[1:], abs=0.03
        )


def test_pairs_from_a_full_table_are_two_different_hands_on_one_board():
    random = np.random.default_rng(1)
    table = deal(3, random, FULL_TABLE)._replace(start=np.arange(3 * FULL_TABLE).reshape(3, -1))
    first, second = table.pairs(30_000, random).start.T
    assert (first // FULL_TABLE == second // FULL_TABLE).all()
    assert (first != second).all()
    assert len(set(zip(first, second, strict=True))) == 3 * 506
