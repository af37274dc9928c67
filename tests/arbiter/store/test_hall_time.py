"""Hall time leaves out what is no player's fault."""

import pytest

from arbiter.store.hall_time import FROZEN_SECONDS, HallTime, waking_clock


def reading_after(steps):
    """Of a hall time that runs from 0. A number lets so many seconds pass."""
    seconds = 0
    (time := HallTime(lambda: seconds)).resume()
    acts = {
        "hold": lambda: time.hold(6),
        "release": time.release,
        "pause": time.pause,
        "wait": lambda: time.resume(after=5),
        "back": lambda: time.resume(back=4),
        "reset": lambda: time.reset(2),
    }
    for step in steps.split():
        if step in acts:
            acts[step]()
        else:
            seconds += int(step)
    return time.now()


def test_the_time_for_which_the_process_was_frozen_does_not_count():
    clock = waking_clock(iter([100, 100.5, 160.5, 160.75]).__next__)
    assert [clock(), clock(), clock()] == [0.5, 0.5 + FROZEN_SECONDS, 0.75 + FROZEN_SECONDS]


@pytest.mark.parametrize(
    ("steps", "reading"),
    [
        ("hold 2 release 1", 1),
        ("hold 9", 3),
        ("hold 9 release 1", 4),
        ("hold 2 hold 2 release 1", 1),
        ("wait hold 2 release 4", 1),
        ("hold wait 2 release 4", 1),
        ("pause hold 2 release 9", 0),
        ("hold pause 2 release 9", 0),
    ],
)
def test_a_hold_lasts_until_its_release_and_cuts_no_other_stop_short(steps, reading):
    assert reading_after(steps) == reading


@pytest.mark.parametrize(
    ("steps", "reading"),
    [
        ("9 back", 5),
        ("9 back 1", 6),
        ("9 back back", 5),
        ("9 hold 1 back", 5),
        ("9 pause 30 wait 7 back", 9),
        ("9 reset back", 2),
    ],
)
def test_time_is_given_back_once_and_not_from_before_an_outage(steps, reading):
    assert reading_after(steps) == reading
