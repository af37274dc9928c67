"""How the hall states a clock: as data in `time_control`, and in a title's English, which released bots parse."""

import json

import pytest
from pydantic import TypeAdapter

from arbiter.store.terms import StoredTerms
from arbiter.table.terms import read_terms
from tablehall import Period, Refusal, TimeControl
from tablehall.wire.clocks import read_speed, write_clock


@pytest.mark.parametrize(
    "clock", ["0.25+0", "0+5", "5+3", "7.99+0", "180+180", "5d3", "1 day", "14 days", "untimed", "5+3 rated private"]
)
def test_a_title_ends_in_the_form_that_released_bots_read(clock):
    assert read_terms(f"chess {clock}").title == f"chess {clock}"


def test_a_games_own_options_stand_before_the_clock_in_a_title():
    assert read_terms("chess private 5+3 960").title == "chess960 5+3 private"


def test_a_clock_with_only_a_delay_is_titled_in_words():
    assert write_clock(TimeControl(delay=60)) == "60 s a move"


@pytest.mark.parametrize(
    ("clock", "speed"),
    [
        ("2+1", "bullet"),
        ("0d4", "bullet"),
        ("3+0", "blitz"),
        ("7.99+0", "blitz"),
        ("8+0", "rapid"),
        ("24+1", "rapid"),
        ("25+0", "classical"),
        ("1 day", "correspondence"),
        ("untimed", "correspondence"),
    ],
)
def test_the_speed_goes_by_the_time_for_forty_moves(clock, speed):
    assert read_speed({"time_control": read_terms(f"chess {clock}").keys["time_control"]}) == speed


def test_a_time_control_is_in_seconds_and_an_untimed_game_has_only_a_speed():
    assert read_terms("chess 5+3").keys["time_control"] == ["blitz", 300, 3, 0]
    assert read_terms("chess untimed").keys["time_control"] == ["correspondence", None, None, None]


def test_a_game_with_its_own_timer_has_no_speed():
    assert read_terms("poker 1/2").keys["time_control"][0] is None


@pytest.mark.parametrize(
    ("words", "clock"),
    [
        ("40/90+30 30+30", TimeControl(5400, 30, second=Period(40, 1800, 30))),
        ("classical 40/90+30, Then 30 rated", TimeControl(5400, 30, second=Period(40, 1800, 30))),
        ("40/120 then 30+30 960", TimeControl(7200, second=Period(40, 1800, 30))),
        ("40/120, SD/30d10", TimeControl(7200, delay=10, second=Period(40, 1800))),
        ("40 moves in 90 minutes and then 30", TimeControl(5400, second=Period(40, 1800))),
    ],
)
def test_two_periods_are_read_as_players_write_them(words, clock):
    assert read_terms(f"chess {words}").format.clock == clock


@pytest.mark.parametrize(
    "words", ["40/90", "40/90+30 960", "0/90 30", "101/90 30", "40/0+5 30", "40/90 181", "40/90d5 30+5"]
)
def test_faulty_periods_are_refused_with_an_example(words):
    with pytest.raises(Refusal, match=r"40/90\+30 then 30"):
        read_terms(f"chess {words}")


def test_stakes_are_not_taken_for_periods():
    assert read_terms("poker 5/10 6 seats").format.seats == 6


def test_two_periods_leave_what_released_bots_read_as_it_is():
    keys = read_terms("chess 40/5+3 then 30 rated").keys
    assert keys["title"] == "chess (30 min more after move 40) 5+3 rated"
    assert (keys["time_control"], keys["second_period"]) == (["classical", 300, 3, 0], [40, 1800, 3])


def test_only_a_clock_with_two_periods_has_a_new_key_and_a_new_stored_form():
    stored = TypeAdapter(StoredTerms)
    one, two = read_terms("chess 90+30"), read_terms("chess 40/90+30 then 30")
    assert [json.loads(terms.key)[3] for terms in (one, two)] == [[5400, 30, 0], [5400, 30, 0, 40, 1800, 30]]
    assert stored.dump_python(one, mode="json")["format"]["clock"] == {"base": 5400, "increment": 30, "delay": 0}
    assert stored.validate_python(stored.dump_python(two, mode="json")) == two
