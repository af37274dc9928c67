"""Each move is stored with the round trip that had been measured for its mover."""

import pytest
from sqlalchemy import select

from arbiter.table.lag import MOST_GRACE
from components.runtime.db.schema import actions
from tests.arbiter.stage import play


@pytest.mark.parametrize("seconds", [0.25, MOST_GRACE + 1], ids=["within the allowance", "beyond it"])
async def test_a_move_is_stored_with_the_measured_round_trip_or_with_none(hall, seconds):
    ana, ben = await hall.pair("chess 1+0 white")
    await ana.answers_ping(after=seconds)
    await play(ana, ben, "e4 e5 Nf3")
    lags = await hall.database.run(lambda db: db.scalars(select(actions.c.lag).order_by(actions.c.seq)).all())
    assert lags == [pytest.approx(seconds), None, pytest.approx(seconds)]
