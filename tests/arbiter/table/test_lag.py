"""The allowance for lag, which the arbiter measures by pinging."""

import pytest

from arbiter.table.lag import MOST_GRACE, Lag
from tablehall.wire.xml import element


async def game_with_lag(hall, seconds):
    """One minute each, with Ana to move."""
    ana, ben = await hall.pair("chess 1+0 white")
    await ana.answers_ping(after=seconds)
    await ana.says("e4")
    await ben.says("e5")
    return ana


async def test_the_measured_round_trip_is_not_charged(hall):
    ana = await game_with_lag(hall, 0.3)
    await hall.wait(2.3)
    await ana.says("Nf3")
    assert ana.state.view["clocks"] == [58_000, 60_000]


async def test_lag_never_adds_time(hall):
    ana = await game_with_lag(hall, 0.5)
    await hall.wait(0.1)
    await ana.says("Nf3")
    assert ana.state.view["clocks"][0] == 60_000


@pytest.mark.parametrize(("seconds", "status"), [(60.2, "playing"), (60.4, "finished")])
async def test_the_flag_waits_for_a_move_that_may_be_on_its_way(hall, seconds, status):
    ana = await game_with_lag(hall, 0.3)
    await hall.wait(seconds)
    await ana.says("Nf3")
    assert ana.state.status == status


async def test_an_answer_to_no_ping_earns_nothing(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await hall.wait(1)
    await hall.feed(element("iq", type="result", id="guess", from_=ana.jid, to=ana.state.jid))
    await ana.says("e4")
    await ben.says("e5")
    await hall.wait(2)
    await ana.says("Nf3")
    assert ana.state.view["clocks"][0] == 58_000


async def test_holding_a_ping_back_for_twenty_seconds_earns_about_one(hall):
    ana = await game_with_lag(hall, 20)
    await hall.wait(10)
    await ana.says("Nf3")
    assert ana.state.view["clocks"][0] == 51_170


@pytest.mark.parametrize(("game_seconds", "most"), [(60, 16.4), (300, 42)])
def test_a_cheat_gains_little_in_forty_moves(game_seconds, most):
    lag = Lag(game_seconds)
    lag.measure(30)
    gains = [lag.spend(30) for _ in range(40)]
    assert max(gains) <= MOST_GRACE
    assert sum(gains) <= most
