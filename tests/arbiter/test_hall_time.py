"""Hall time leaves out what is no player's fault."""

from arbiter.hall_time import FROZEN_SECONDS, waking_clock


def test_the_time_for_which_the_process_was_frozen_does_not_count():
    clock = waking_clock(iter([100, 100.5, 160.5, 160.75]).__next__)
    assert [clock(), clock(), clock()] == [0.5, 0.5 + FROZEN_SECONDS, 0.75 + FROZEN_SECONDS]
