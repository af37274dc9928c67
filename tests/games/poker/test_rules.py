"""Betting and pots follow the card room."""

import random

import pytest

from games.poker.rules import Rules
from games.poker.variants import VARIANTS
from tests.games.poker.table import Table


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    table = Table(button=1)
    assert (table.view["bets"], table.hand.turn) == ([2, 1], (1,))
    assert table.play("call", "check").hand.turn == (0,)


def test_a_raise_is_at_least_as_big_as_the_last():
    assert Table().play("raise 10").view["min_raise"] == 18


def test_a_limit_round_is_capped_at_four_bets_and_bets_double_on_the_turn():
    table = Table(variant="limit").play("raise", "raise", "raise")
    assert (table.view["bets"], table.view["legal"]) == ([8, 6], ["fold", "call"])
    assert table.play("call", "bet", "raise", "raise", "raise").view["legal"] == ["fold", "call"]
    assert table.play("call").read("bet") == "bet 4"


def test_a_short_big_blind_does_not_lower_the_price():
    table = Table((500, 500, 7), "7c 2d 8c 3d As Ah Kd Jh 9s 5c 4h", blinds=(5, 10))
    assert (table.view["to_call"], table.view["min_raise"]) == (10, 20)
    assert table.play("call", "call", *["check"] * 6).hand.outcome.scores == (17, -10, -7)


def test_a_raise_over_a_short_big_blind_is_measured_from_the_full_blind():
    assert Table((500, 500, 7), blinds=(5, 10)).play("raise 20").view["min_raise"] == 30


def test_a_stack_below_the_full_blind_can_only_call():
    assert Table((9, 500, 7), blinds=(5, 10)).view["legal"] == ["fold", "call"]


def test_a_short_all_in_raise_does_not_reopen_the_betting():
    assert Table((200, 13, 200)).play("raise 10", "all in", "call").view["legal"] == ["fold", "call"]


def test_a_short_all_in_over_the_blind_reopens_nothing_for_one_who_has_called():
    table = Table((200, 3, 200)).play("call", "all in")
    assert "raise" in table.view["legal"]
    assert table.play("call").view["legal"] == ["fold", "call"]


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    table = Table((50, 50, 50), "2c 3d 2d 3h 2h 3s As Ks Qd Jd Tc").play("call", "fold", *["check"] * 7)
    assert table.hand.outcome.scores == (0, -1, 1)


def test_a_side_pot_cannot_be_folded_away_by_all_who_share_it():
    table = Table((10, 200, 200), "7c 2d 8c 3d As Ah Kd Jh 9s 5c 4h").play("all in", "raise 30", "call", "fold")
    assert table.hand.outcome.scores == (20, -30, 10)


def test_the_rules_choose_no_card_and_leave_the_global_random_alone():
    before = random.getstate()
    Table().play("all in", "call")
    assert random.getstate() == before
    with pytest.raises(ValueError, match="choose no cards"):
        Rules.begin(VARIANTS["holdem"], (1, 2), (9, 9)).deal_hole()


@pytest.mark.parametrize("cards", ["AsQd", "QdQd"])
def test_a_card_dealt_twice_is_an_error_that_does_not_name_it(cards):
    rules = Rules.begin(VARIANTS["holdem"], (1, 2), (9, 9))
    rules.deal_hole("AsKs")
    with pytest.raises(ValueError, match=r"^A card is dealt twice\.$"):
        rules.deal_hole(cards)
    assert "As" not in repr(rules)


def test_an_ante_that_the_big_blind_pays_for_all_stays_in_the_pot():
    stakes = {"antes": (0, 2, 0), "blinds_or_straddles": (1, 2), "min_bet": 2}
    rules = Rules.from_fields({"variant": "NT", "starting_stacks": (50, 50, 50), **stakes})
    assert (rules.stacks, rules.total_pot_amount) == ([49, 46, 50], 5)
