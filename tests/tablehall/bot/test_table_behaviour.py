"""Offers and pauses."""

import pytest

from components.house.service import BEHAVIOUR as HOUSE
from tablehall import State, load_game
from tablehall.bot.table_behaviour import TableBehaviour, deal_in_command, stand_in_action


def state(turn=0, **view):
    return State("t", "", "", "chess", 1, "playing", 0, (turn,), view)


@pytest.mark.parametrize(
    ("kind", "seat", "reply"), [("takeback", 1, "accept"), ("draw", 1, None), ("takeback", 0, None)]
)
def test_an_obliging_bot_grants_takebacks_and_leaves_draws_to_its_agent(kind, seat, reply):
    assert TableBehaviour(obliging=True).reply(state(1, offer={"kind": kind, "seat": seat})) == reply


def test_the_house_gives_a_person_time_to_see_each_move():
    assert 0.6 <= HOUSE.pause(state(clocks=[600_000, 600_000]), tempo=8) <= 1


def test_the_house_is_quicker_than_a_script():
    assert HOUSE.pause(state(), tempo=0.004) <= 0.002


def test_the_house_does_not_pause_its_way_to_a_fallen_flag():
    assert HOUSE.pause(state(clocks=[2_000, 600_000]), tempo=8) <= 0.02


def test_a_tournament_has_no_rebuy():
    assert deal_in_command(state(seats=[{"stack": 0, "out": True}], prizes=[100])) == "back"


@pytest.mark.parametrize(("legal", "played"), [(["check", "bet"], "check"), (["fold", "call", "raise"], "fold")])
def test_no_chips_are_risked_for_an_agent_that_has_failed(legal, played):
    view = {"seats": [], "legal": legal, "min_raise": 4, "max_raise": 200}
    assert stand_in_action(load_game("poker"), State("t1", "", "", "poker", 1, "playing", 0, (0,), view)) == played


def test_an_offer_to_several_is_answered_only_by_a_seat_that_it_waits_for():
    view = {"offer": {"kind": "takeback", "seat": 0, "waiting": [2]}}
    states = [State("t1", "t1@a", "t1@r", "dice", 5, "playing", seat, (1,), view) for seat in (1, 2)]
    assert [TableBehaviour(obliging=True).reply(state) for state in states] == [None, "accept"]
