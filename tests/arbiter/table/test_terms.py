"""The words that ask for a game."""

import pytest

from arbiter.table.terms import read_terms
from games.chess import Chess
from tablehall import Format, Refusal
from tablehall.wire.clocks import SPEEDS


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_speed_stands_for_a_clock_of_that_speed(speed):
    assert read_terms(f"chess {speed.title()} rated").speed == speed


def test_a_clock_beside_a_speed_is_the_clock():
    assert read_terms("chess blitz 3+2") == read_terms("chess 3+2")


@pytest.mark.parametrize("words", ["chess blitz rapid", "poker blitz"])
def test_two_speeds_or_one_for_a_game_with_its_own_timer_are_refused(words):
    with pytest.raises(Refusal):
        read_terms(words)


def test_a_game_that_has_an_option_of_that_name_keeps_it(monkeypatch):
    monkeypatch.setattr(Chess, "configure", lambda _, words, seats: Format("own", 2, {"words": list(words)}))
    format = read_terms("chess blitz").format
    assert (format.options, format.clock) == ({"words": ["blitz"]}, None)
