"""How long an agent may think."""

import pytest

from tablehall import State
from tablehall.bot.patience import Patience


def turn(left=None, increment=0, delay=0, speed="blitz", **view):
    view |= {"clocks": left and [left * 1000, 1], "time_control": [speed, 0, increment, delay]}
    return State("t1", "", "", "chess", 1, "playing", 0, (0,), view)


@pytest.mark.parametrize(
    ("state", "limit", "seconds"),
    [
        (turn(300), None, 150),
        (turn(40), None, 30),
        (turn(100, increment=10), None, 80),
        (turn(10), None, 9),
        (turn(10, awaited=[0]), None, 30),
        (turn(), None, 600),
        (turn(86400, delay=86400, speed="correspondence"), None, 600),
        (turn(300), 2, 2),
        (turn(300), 1000, 270),
        (turn(), 1000, 1000),
    ],
)
def test_an_agent_is_played_for_before_its_flag_falls(state, limit, seconds):
    assert Patience(limit).seconds(state) == seconds


def test_patience_is_short_after_a_hang_until_the_agent_acts_again():
    (patience := Patience(None)).note_hang()
    assert patience.seconds(turn(300)) == 30
    patience.note_action()
    assert patience.seconds(turn(300)) == 150
