"""The example game's review, which shows that a plug-in can bring its own."""

import json
from datetime import UTC, datetime

import pytest

from tablehall import Outcome, Record, Step, load_game


@pytest.mark.parametrize(
    ("actions", "lines"),
    [
        (["take 2", "take 1", "take 3"], ["No take threw a win away."]),
        (["forfeit"], ["No take threw a win away."]),
        (
            ["take 1", "take 2", "take 3"],
            [
                "With 6 sticks left, Ana took 1. Taking 2 would have forced a win.",
                "With 5 sticks left, Bo took 2. Taking 1 would have forced a win.",
            ],
        ),
    ],
)
def test_nim_names_the_takes_that_threw_a_win_away(actions, lines):
    nim, names, started = load_game("nim"), ("Ana", "Bo"), datetime(2026, 1, 1, tzinfo=UTC)
    format, steps = nim.configure(["6"]), tuple(Step(index % 2, action) for index, action in enumerate(actions))
    record = Record("t1", 1, "example.org", started, names, format, format.options, steps, Outcome((1, 0), "timeout"))
    assert nim.reviewable(format)
    assert nim.write_review(json.loads(json.dumps(nim.review(record))), names) == lines
