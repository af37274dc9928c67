"""A title must read back as the arbiter meant it."""

import pytest

from arbiter.table.terms import read_terms
from tablehall import TimeControl
from tablehall.wire.clocks import live_clock, speed, write_clock

CLOCKS = ["0.25+0", "0+5", "2+1", "3+0", "5d3", "0d4", "7.99+0", "8+0", "24+1", "25+0", "180+180", "1 day", "untimed"]


@pytest.mark.parametrize("more", ["", "rated private", "960 level 3"])
@pytest.mark.parametrize("clock", CLOCKS)
def test_the_clock_and_speed_are_the_arbiters(clock, more):
    terms = read_terms(f"chess {clock} {more}")
    assert speed(terms.title) == terms.speed
    assert live_clock(terms.title) == (None if terms.correspondence else terms.format.clock)


def test_a_clock_with_only_a_delay_is_titled_in_words():
    assert write_clock(TimeControl(delay=60)) == "60 s a move"
    assert live_clock("nim 60 s a move rated") == TimeControl(delay=60)


def test_a_game_with_its_own_timer_has_no_speed():
    assert speed(read_terms("poker 1/2").title) is None
