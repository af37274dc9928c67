"""The hard house in pot-limit Omaha and no-limit single draw."""

from random import Random

import pytest

from games.poker.agents import House
from games.poker.no_limit.betting import Betting
from tests.games.poker.table import Table

MIDDLING = "Ks Qd 7c 4h 2s"


def answer_to_an_overbet(earlier, choice=()):
    """What the house does in the big blind, after 30 hands that went as `earlier` says."""
    house, keys = House(Random(1)), {"house": choice}
    for number in range(30):
        house.observe(Table(variant="single-draw", hand=number).play(*earlier).hand.view(1) | keys)
    return house.act(Table(cards=MIDDLING, variant="single-draw", hand=30).play("raise 40").view | keys)


@pytest.mark.parametrize(
    ("earlier", "choice", "folds"),
    [
        (["raise 40", "fold"], [], False),
        (["raise 4", "fold"], [], True),
        (["fold"], [], True),
        (["raise 40", "fold"], ["medium"], True),
    ],
)
def test_the_hard_house_stops_folding_only_to_one_who_keeps_betting_that_much(earlier, choice, folds):
    assert (answer_to_an_overbet(earlier, choice) == "fold") == folds


def test_discarded_cards_are_not_counted_as_chips():
    table = Table(cards=MIDDLING, variant="single-draw").play("raise 6", "call", "discard Ks Qd", "pat", "bet 10")
    betting = Betting(table.view)
    assert [verb for _, verb, _ in betting.replay(table.view)] == ["raise", "call", "bet"]
    assert (betting.stacks, betting.pot) == ({0: 194, 1: 184}, 22)


@pytest.mark.parametrize("variant", ["omaha", "single-draw"])
def test_it_plays_and_learns_at_a_table_of_uneven_stacks(variant):
    house = House(Random(1))
    house.effort = 0
    for number, opening in enumerate(["call", "raise 7"]):
        table = Table([200, 7, 40, 200], variant=variant, hand=number, ante=1).play(opening)
        while table.hand.turn:
            table.play(house.act(table.view))
        house.observe(table.hand.view(0))
        assert sum(table.hand.outcome.scores) == 0
