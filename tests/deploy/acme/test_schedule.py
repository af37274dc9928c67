"""When a certificate is renewed, and how long a failed order waits."""

from datetime import UTC, datetime, timedelta

import pytest

from deploy.acme.schedule import Schedule

NOW, DAY, HOUR = datetime(2030, 1, 1, tzinfo=UTC), timedelta(days=1), timedelta(hours=1)


@pytest.mark.parametrize(("life", "renewal"), [(90 * DAY, 60 * DAY), (45 * DAY, 30 * DAY), (6 * DAY, 3 * DAY)])
def test_renewal_is_due_after_a_share_of_the_life(life, renewal):
    assert abs(Schedule.issued("1", NOW, NOW + life).due - NOW - renewal) < timedelta(seconds=1)


def test_no_hour_has_five_failures_and_the_tries_never_end():
    schedule, tries = Schedule(), [NOW]
    for _ in range(20):
        schedule = schedule.failed("no.", tries[-1])
        tries.append(schedule.paused_until)
    assert min(fifth - first for first, fifth in zip(tries, tries[4:], strict=False)) > HOUR
    assert tries[-1] - tries[-2] == 3 * HOUR


def test_a_failure_keeps_what_is_known_of_the_last_certificate():
    failed = Schedule.issued("1f", NOW, NOW + 6 * DAY).failed("no.", NOW)
    assert (failed.serial, failed.due) == ("1f", NOW + 3 * DAY)


@pytest.mark.parametrize("text", ["", "[]", '{"failures": -3}', '{"due": "2030-01-01T00:00:00"}'])
def test_a_damaged_file_makes_an_order_due(tmp_path, text):
    (file := tmp_path / "schedule.json").write_text(text)
    assert Schedule.read(file) == Schedule()
