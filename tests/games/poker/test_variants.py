"""What each variant adds to hold'em: pot limits, split pots, up-cards and draws."""

import io
import json
import tomllib

import pytest

from games.poker.audit import audit_record
from tablehall import Refusal
from tests.games.poker.table import NAMES, POKER, Table

STUD = "As Ah Kd 9c 9d 2c 7h 8h 2d"
DRAW = "Kc 7d 4h Ts 2c 8c 6d 5h 3s 2d 5c 3d"


def test_a_pot_limit_raise_is_at_most_a_call_and_the_pot():
    assert POKER.prompt(Table((900,) * 3, blinds=(5, 10), variant="omaha").view).endswith("raise 20 to 35.")


def test_omaha_plays_exactly_two_from_the_hand():
    table = Table(cards="As Kd Qd Jc 2c 2d 7h 8h Ks 9s 5s 3s 2h", variant="omaha").check_down()
    assert [hand["name"] for hand in table.view["shown"]] == ["a pair of kings", "three twos"]


def test_high_and_low_halve_a_pot_and_the_odd_chip_goes_high():
    table = Table((50,) * 3, "9c 9d Tc Td Ks Kh Qs Qh As 2s Jc Jd Kd 7h 5c 4h 9s", variant="omaha8")
    assert (
        table.play("call", "fold")
        .check_down()
        .news.endswith("ana shows A♠ 2♠ J♣ J♦: a pair of jacks; 7-5-4-2-A low. cy wins 3 for high. ana wins 2 for low.")
    )
    names = [(hand.get("high_name"), hand.get("low_name")) for hand in table.view["shown"]]
    assert names == [(None, None), ("a pair of jacks", "7-5-4-2-A low")]


def test_a_side_pot_is_not_halved_for_a_low_that_has_no_part_in_it():
    table = Table((2, 50, 50), "9c 9d Tc Td Ks Kh Qs Qh As 2s Jc Jd Kd 7h 5c 4h 9s", variant="omaha8")
    assert table.play("call", "call", "check", "bet", "call").check_down().hand.outcome.scores == (1, -4, 3)


def test_odd_chips_go_one_each_from_the_left_of_the_button():
    table = Table((50,) * 4, "2c 3d 2d 3h 2h 3s 4c 4d As Ks Qs Js Ts").play("call", "call", "call", "check", "fold")
    assert table.check_down().hand.outcome.scores == (0, -2, 1, 1)


def test_the_lowest_up_card_brings_in_and_suits_break_a_tie():
    table = Table((50,) * 3, STUD, variant="stud", ante=1)
    assert table.news == "Hand 1. Everyone antes 1. Third street: ben K♦, cy 2♣, ana 2♦."
    assert (table.hand.turn, table.hand.timeout(2)) == ((2,), "bring-in")
    assert POKER.prompt(table.view) == "1 to bring in. Type bring-in or complete 2."
    with pytest.raises(Refusal, match="must open"):
        table.read("fold")
    assert POKER.legal(table.play("Bring in").view) == ["fold", "call", "complete 2"]
    assert POKER.text(table.play("raise").view, 1, NAMES, "letters").splitlines() == [
        "Hand 1 · ante 1 · third street · pot 6",
        "ana 47 (bet 2, [2d]) · ben 49 ([Kd]) · cy 48 (bet 1, [2c])",
        "You hold [As Ah Kd]",
    ]


def test_in_razz_the_highest_up_card_brings_in():
    assert Table((50,) * 3, STUD, variant="razz").hand.turn == (1,)


def test_a_short_bring_in_does_not_lower_the_price():
    view = Table((50, 50, 1), STUD, blinds=(3, 10), variant="stud").play("all in").view
    assert (view["to_call"], view["min_raise"]) == (3, 10)


def test_eight_stud_players_share_a_last_card():
    table = Table((50,) * 8, variant="stud", ante=1).check_down()
    assert (table.view["board"], table.view["held"], POKER.audit(None, table.view)) == (["Ac"], [6] * 8, None)
    assert audit_record(tomllib.loads(table.export())["1"]) > 32
    assert "error" not in next(POKER.referee(io.StringIO(table.export()))).data


@pytest.mark.parametrize("words", ["discard Kc Ts", "Discard 10♠️, K♣️", "discard 1 4", "discard tskc"])
def test_a_draw_is_told_only_as_a_count(words):
    table = Table(cards=DRAW, variant="single-draw").play("call", "check", words)
    assert (table.steps[-1].action, table.news) == ("discard Kc Ts", "ben draws 2.")
    assert table.play("stand pat").view["hole"] == ["7d", "4h", "2c", "5c", "3d"]
    assert "ben shows 7♦ 4♥ 2♣ 5♣ 3♦: 7-5-4-3-2 low. ana mucks." in table.check_down().news
    assert "Kc" not in json.dumps(table.view) + table.export()
    assert "p1 sd KcTs" in table.export(seat=1)


@pytest.mark.parametrize("words", ["discard", "discard 8c", "discard Kc 1", "discard 6", "check", "fold"])
def test_a_wrong_draw_is_refused_without_naming_a_card(words):
    with pytest.raises(Refusal, match="Type pat") as refusal:
        Table(cards=DRAW, variant="single-draw").play("call", "check").read(words)
    assert "Kc" not in refusal.value.text


def test_a_draw_past_the_end_of_the_deck_goes_on_from_the_muck():
    table, had = Table((50,) * 6, variant="triple-draw"), {seat: [] for seat in range(6)}
    while table.hand.turn:
        views = [table.hand.view(seat) for seat in had]
        live = [card for view in views for card in view["hole"]]
        assert len(set(live)) == len(live)
        assert not any(POKER.audit(None, view) for view in views)
        if drawing := "discard" in table.view["legal"]:
            had[table.view["seat"]] += table.view["hole"]
        table.play("discard all" if drawing else table.passive)
    assert [len(set(cards)) for cards in had.values()] == [15] * 6
    for export in map(table.export, (None, *had)):
        assert audit_record(tomllib.loads(export)["1"])
        assert "error" not in next(POKER.referee(io.StringIO(export))).data
