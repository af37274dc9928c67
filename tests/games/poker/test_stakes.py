"""Antes, buy-ins and the speed of the blinds, and stakes that change between deals."""

import io
from random import Random

import pytest
from pokerkit import HandHistory

from tablehall import Refusal, Seat
from tests.games.poker.table import POKER, Table

SEATS = [Seat("ana", 5000), Seat("ben", 5000), Seat("cy", 5000)]


def configure(words):
    return POKER.configure(words.split())


def deal(format, last=None):
    return POKER.deal(format, SEATS, last and (last, None), Random(1)).setup


@pytest.mark.parametrize(
    ("words", "title", "stack"),
    [
        ("ante 2 5/10 buy-in 1,500", "no-limit hold'em 5/10 ante 2 buy-in 1500", 1500),
        ("stud 5/10 antes 1", "seven-card stud 5/10 ante 1", 1000),
        ("sng Turbo stack 3000 no antes", "no-limit hold'em sit-and-go 100 turbo stack 3000 no antes", 3000),
        ("sng buy in 500 levels 15 hands", "no-limit hold'em sit-and-go 500 levels 15", 1500),
        ("hyper-turbo sng", "no-limit hold'em sit-and-go 100 hyper", 1500),
    ],
)
def test_the_title_names_what_is_not_as_usual(words, title, stack):
    assert (configure(words).title, configure(words).stack) == (title, stack)


def test_options_that_are_as_usual_leave_the_format_as_it_was():
    assert configure("no ante buy-in 200") == configure("")
    assert configure("").options == {"variant": "holdem", "blinds": [1, 2]}
    assert configure("sng regular stack 1500").options == {"variant": "holdem", "blinds": [10, 20], "fee": 100}


@pytest.mark.parametrize(
    ("table", "wrong"),
    [
        *(("", wrong) for wrong in ("ante", "ante 3", "ante 0.5", "ante 1 ante 2", "buy-in 5", "buy-in lots")),
        *(("sng", wrong) for wrong in ("levels 0", "turbo slow", "stack 1")),
        ("stud", "no ante"),
    ],
)
def test_a_wrong_option_gets_an_example_that_works(table, wrong):
    with pytest.raises(Refusal) as refused:
        configure(f"{table} {wrong}")
    _, example, _ = str(refused.value).rsplit('"', 2)
    assert configure(f"{table} {example}")


@pytest.mark.parametrize("words", ["turbo", "sng ante 5", "stud sng no antes", "sng levels 5 min"])
def test_an_option_of_the_other_kind_of_table_is_refused(words):
    with pytest.raises(Refusal):
        configure(words)


def test_a_turbo_rises_every_five_hands_and_can_go_without_antes():
    format, setup, dealt = configure("sng turbo no antes"), None, []
    for _ in range(11):
        setup = deal(format, setup)
        dealt.append((setup["blinds"][1], setup["ante"]))
    assert dealt == [(20, 0)] * 5 + [(30, 0)] * 5 + [(50, 0)]


def test_a_level_that_the_table_sets_begins_with_its_next_hand_and_rises_without_end():
    format = configure("")
    third = POKER.at_level(format, 3)
    setup = deal(third, deal(third, deal(POKER.at_level(format, 1))))
    assert (third.title, setup["blinds"], setup["ante"]) == ("25/50 ante 5", [25, 50], 5)
    assert setup["level"] == {"number": 3, "first": 2, "last": None}
    bigs = [POKER.at_level(format, level).options["blinds"][1] for level in range(1, 60)]
    assert bigs == sorted(set(bigs))


def test_new_stakes_keep_what_they_do_not_name():
    assert POKER.with_stakes(configure("omaha ante 1 fast"), ["5/10"]) == configure("omaha 5/10 ante 1 fast")
    assert POKER.with_stakes(configure("buy-in 500 ante 1"), ["no", "ante"]) == configure("buy-in 500")
    assert POKER.with_stakes(configure("sng 5 stack 900"), ["slow"]) == configure("sng 5 slow stack 900")
    assert POKER.with_stakes(configure("sng no antes"), ["usual", "antes"]) == configure("sng")
    with pytest.raises(Refusal, match="stakes 5/10"):
        POKER.with_stakes(configure(""), ["omaha"])


@pytest.mark.parametrize("variant", ["holdem", "omaha", "limit", "stud"])
def test_a_hand_with_antes_replays_in_stock_pokerkit(variant):
    table = Table((500, 2, 500), variant=variant, blinds=(5, 10), ante=3)
    [history] = HandHistory.load_all(io.BytesIO(table.check_down().export().encode()))
    *_, state = history
    assert (history.antes, state.stacks) == ([3, 3, 3], history.finishing_stacks)
