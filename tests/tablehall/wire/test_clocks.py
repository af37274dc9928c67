"""How the hall states a clock: as data in `time_control`, and in a title's English, which released bots parse."""

import pytest

from arbiter.table.terms import read_terms
from tablehall import TimeControl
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
