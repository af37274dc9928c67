"""A freezeout's prize table, places, balancing and level clock, with no hall."""

import pytest

from arbiter.tournaments.freezeout import balancing
from arbiter.tournaments.freezeout.levels import LevelClock
from arbiter.tournaments.freezeout.prizes import by_stack, placings, prize_table


@pytest.mark.parametrize("fee", [1, 7, 100, 1_000_000])
def test_the_prizes_are_all_the_fees_and_fall_from_first_place_down(fee):
    paid = 1
    for entrants in range(2, 1001):
        prizes = prize_table(entrants, fee)
        assert sum(prizes) == entrants * fee
        assert sorted(prizes, reverse=True) == list(prizes)
        assert prizes[-1] >= fee
        assert len(prizes) - paid in (0, 1), "a late entry would put someone who is out in the money"
        paid = len(prizes)


def test_prize_tables():
    assert prize_table(3, 100) == (300,)
    assert prize_table(14, 100) == (700, 420, 280)
    assert prize_table(21, 100) == (916, 508, 372, 304)


def test_of_those_out_together_the_larger_stack_places_higher_and_equal_ones_share():
    out = [[7], [6], [5], *by_stack({2: 900, 3: 900, 4: 40}), [1]]
    assert [tuple(one) for one in placings(out, 7, 101)][3:] == [
        (4, 4, False, 0),
        (2, 2, True, 177),
        (3, 2, True, 176),
        (1, 1, False, 354),
    ]


def test_the_smallest_table_is_broken_once_the_others_have_room():
    assert balancing.table_to_break({"a": 5, "b": 4, "c": 4}, "abc", seats=6) is None
    assert balancing.table_to_break({"a": 5, "b": 3, "c": 4}, "ac", seats=6) == "b"
    assert balancing.table_to_break({"a": 4, "b": 4, "c": 4}, "b", seats=6) == "b"


def test_only_a_largest_table_between_hands_gives_up_a_player():
    assert balancing.table_to_thin({"a": 6, "b": 5}, "ab") is None
    assert balancing.table_to_thin({"a": 6, "b": 5, "c": 3}, "bc") is None
    assert balancing.table_to_thin({"a": 6, "b": 6, "c": 4}, "bc") == "b"
    assert balancing.destinations({"a": 5, "b": 3, "c": 4}, 3) == ["b", "b", "c"]


def test_the_level_clock_leaves_out_pauses():
    clock = LevelClock()
    clock.run(100)
    clock.stop(130)
    clock.run(500)
    assert (clock.played(495), clock.played(510)) == (30, 40)
