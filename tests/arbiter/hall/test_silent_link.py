"""While the link to the XMPP server carries nothing, no clock runs."""

import pytest

from arbiter.hall import lifecycle
from arbiter.store.ownership import RETURN_SECONDS
from tests.arbiter.stage import play


@pytest.fixture
async def ana(hall):
    """She has thought for 10 s of her minute."""
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.wait(10)
    return ana


async def left(person):
    return (await person.looks_at(person.state.jid)).view["clocks"][0] / 1000


async def falls_silent(hall, seconds):
    await hall.wait(1)
    hall.arbiter.on_silence(1)
    await hall.wait(seconds - 1)


async def test_the_whole_silence_is_given_back_and_no_board_is_sent_again(hall, ana):
    told = len(ana.bodies)
    await falls_silent(hall, 100)
    hall.arbiter.on_silence(None)
    await hall.wait(RETURN_SECONDS + 2)
    assert (len(ana.bodies), await left(ana)) == (told, 48)


async def test_a_short_silence_gains_nobody_time(hall, ana):
    await falls_silent(hall, 1)
    hall.arbiter.on_silence(None)
    await hall.wait(2)
    assert await left(ana) == 48


async def test_time_that_was_given_back_stays_given_after_a_crash(hall, ana):
    await falls_silent(hall, 3)
    await hall.crash()
    assert await left(ana) == 50


async def test_a_silence_does_not_cut_short_the_wait_after_a_reconnection(hall, ana):
    hall.arbiter.on_connection(False)
    hall.arbiter.on_connection(True)
    await falls_silent(hall, 1)
    hall.arbiter.on_silence(None)
    await hall.wait(RETURN_SECONDS - 1)
    assert await left(ana) == 50


async def test_a_hall_that_is_loaded_again_during_a_silence_waits_for_its_end(hall, ana, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    await falls_silent(hall, 1)
    hall.hall.journal.do(lambda db: 1 / 0)
    await hall.settle()
    told = len(ana.bodies)
    await hall.wait(100)
    hall.arbiter.on_silence(None)
    await hall.wait(RETURN_SECONDS)
    assert (len(ana.bodies), await left(ana)) == (told + 1, 50)


async def test_no_flag_falls_until_the_link_is_seen_to_work(hall, ana, monkeypatch):
    hall.seconds += 50
    for confirmed, status in ((False, "playing"), (True, "finished")):
        monkeypatch.setattr(hall.arbiter._connection, "is_confirmed", lambda confirmed=confirmed: confirmed)
        hall.arbiter._ring_alarms()
        await hall.settle()
        assert ana.state.status == status
