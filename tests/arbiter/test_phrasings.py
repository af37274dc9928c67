"""People type as they speak. Each phrasing is typed to a real arbiter, and must do what its label does."""

import pytest

from tests.arbiter.card_room import first_button
from tests.arbiter.club import PHRASINGS, score


@pytest.mark.slow
async def test_95_in_100_phrasings_do_what_was_meant_and_none_does_something_else(hall, monkeypatch):
    first_button(monkeypatch, -1)
    missed, wrong = await score(hall, PHRASINGS)
    print(
        f"{len(PHRASINGS) - len(missed) - len(wrong)} of {len(PHRASINGS)} did what was meant.",
        *missed,
        *wrong,
        sep="\n",
    )
    assert wrong == []
    assert len(missed) <= 0.05 * len(PHRASINGS)
