"""The house's poker player, and the equity that it goes by."""

from random import Random

import pytest

from games.poker.agents.equity import equity
from games.poker.agents.steady import Steady
from games.poker.cards import DECK
from games.poker.variants import VARIANTS
from tablehall import load_agent
from tests.games.poker.table import Table


def test_aces_win_about_85_times_in_100_against_one_hand():
    assert equity(["As", "Ah"], [], [[]], Random(1), deals=3000) == pytest.approx(0.85, abs=0.02)


def test_a_board_that_plays_is_shared():
    assert equity(["2c", "3d"], ["As", "Ks", "Qs", "Js", "Ts"], [[]] * 3, Random(1)) == 0.25


@pytest.mark.parametrize(("hole", "answer"), [("As Ah", "call"), ("7c 2d", "fold")])
def test_steady_calls_an_all_in_only_with_a_good_hand(hole, answer):
    assert Steady(Random(1)).act(Table(cards=hole).play("all in").view) == answer


@pytest.mark.parametrize(
    ("variant", "seats"), [*(pytest.param(variant, 2, marks=pytest.mark.slow) for variant in VARIANTS), ("holdem", 6)]
)
def test_the_house_plays_legally_and_beats_those_who_always_call(variant, seats):
    random, won = Random(1), 0
    house = load_agent("poker", "house", random)
    for number in range(150 if variant == "holdem" else 60):
        table = Table([200] * seats, " ".join(random.sample(DECK, 52)), button=number % seats, variant=variant)
        while table.hand.turn:
            table.play(house.act(table.view) if table.hand.turn == (0,) else table.passive)
        won += table.hand.outcome.scores[0]
    assert won > 0


@pytest.mark.parametrize(("hole", "draw"), [("7c 5d 4h 3s 2c", "pat"), ("Kc 7d 4h 4s 2c", "discard Kc 4h")])
def test_steady_keeps_a_made_low_and_draws_to_any_other(hole, draw):
    assert Steady(Random(1)).act(Table(cards=hole, variant="triple-draw").play("call", "check").view) == draw


@pytest.mark.parametrize("variant", VARIANTS)
def test_steady_plays_legally_at_a_full_table(variant):
    table = Table([200] * VARIANTS[variant].seats, " ".join(Random(1).sample(DECK, 52)), variant=variant)
    while table.hand.turn:
        table.read(Steady(Random(1)).act(table.view))
        table.play(table.passive)
    assert table.hand.outcome.reason == "showdown"
