"""A sanction's duration is read as people write it, and a slip never becomes a ban without end."""

import pytest

from arbiter.moderation.durations import read_duration
from tablehall import Refusal
from tablehall.seconds import DAY, HOUR


@pytest.mark.parametrize(
    ("words", "seconds", "reason"),
    [
        ("", None, ""),
        ("spamming", None, "spamming"),
        ("for spamming", None, "for spamming"),
        ("a serial cheat", None, "a serial cheat"),
        ("forever 3 insults", None, "3 insults"),
        ("7d spamming", 7 * DAY, "spamming"),
        ("7d 3 insults", 7 * DAY, "3 insults"),
        ("2 hours", 2 * HOUR, ""),
        ("for an hour, calm down", HOUR, "calm down"),
        ("1h30m", 1.5 * HOUR, ""),
        ("1.5 Days", 36 * HOUR, ""),
        ("1 month of rest", 30 * DAY, "of rest"),
    ],
)
def test_a_duration_comes_before_the_reason(words, seconds, reason):
    assert read_duration(words) == (seconds, reason)


@pytest.mark.parametrize("words", ["7", "7 spamming", "7x", "2 huors", "0d", "-1d", "11y", "9" * 400 + "d", "for 2"])
def test_a_number_that_is_no_duration_is_refused(words):
    with pytest.raises(Refusal):
        read_duration(words)


@pytest.mark.parametrize("words", ["rude 2h", "rude, for a week", "two hours", "half an hour", "until Monday"])
def test_a_time_that_is_not_read_as_the_duration_is_refused_unless_forever_comes_first(words):
    with pytest.raises(Refusal):
        read_duration(words)
    assert read_duration(f"forever {words}") == (None, words)
