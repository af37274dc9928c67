"""No flag falls for someone whose way to the table, through rooms, may have just been lost."""

import pytest

from arbiter.cluster.player_rerouting import NOTICE_SECONDS
from arbiter.live.relay_probe import LEAD_SECONDS, PATIENCE_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.xmpp import notes
from tablehall.wire.xml import element
from tests.arbiter.stage import ARBITER, ROOMS, play


@pytest.fixture
async def ana(hall):
    """She plays in the table's room, and is to move with a minute on her clock."""
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await ana.joins(ana.state.table)
    return ana


async def status(person):
    return (await person.looks_at(person.state.jid)).status


async def rooms_answers(hall, type):
    [ping] = [stanza for stanza in hall.sent if (stanza.tag, stanza.get("to")) == ("iq", ROOMS)]
    await hall.feed(element("iq", type=type, id=ping.get("id"), from_=ROOMS, to=ARBITER))


async def test_a_flag_falls_on_time_when_rooms_answers(hall, ana):
    await hall.wait(60 - LEAD_SECONDS)
    await rooms_answers(hall, "result")
    await hall.wait(LEAD_SECONDS)
    assert await status(ana) == "finished"


async def test_a_move_that_was_held_up_in_rooms_is_in_time(hall, ana):
    await hall.wait(60 - LEAD_SECONDS)
    await hall.wait(3)
    await ana.says_in(ana.state.table, "Nf3")
    state = await ana.looks_at(ana.state.jid)
    assert (state.view["last"], state.view["clocks"][0]) == ("g1f3", 1000 * LEAD_SECONDS)


async def test_a_player_is_led_on_in_time_when_rooms_has_just_died(hall, ana):
    await hall.wait(60 - LEAD_SECONDS)
    await rooms_answers(hall, "error")
    await hall.wait(RETURN_SECONDS)
    await ana.says("Nf3")
    assert (len(ana.notices("diverted")), ana.state.status, ana.state.view["last"]) == (1, "playing", "g1f3")


async def test_silence_does_not_stop_the_clocks_for_ever(hall, ana):
    await hall.wait(60 - LEAD_SECONDS)
    await hall.wait(PATIENCE_SECONDS + LEAD_SECONDS)
    assert await status(ana) == "finished"


async def test_a_restart_of_rooms_that_was_too_quick_to_notice_costs_no_time(hall, ana):
    await hall.wait(20 + NOTICE_SECONDS)
    await hall.note(notes.Hello())
    await hall.wait(RETURN_SECONDS)
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [40_000, 60_000]


async def test_time_that_was_given_back_stays_given_after_a_crash(hall, ana):
    await hall.wait(20 + NOTICE_SECONDS)
    hall.hall.journal.renew()
    await hall.settle()
    await hall.note(notes.Hello())
    await hall.crash()
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [40_000, 60_000]


async def test_no_clock_is_given_back_more_than_its_turn_has_cost(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await ben.joins(ben.state.table)
    await hall.wait(20)
    await play(ana, ben, "d4")
    await hall.wait(1)
    await hall.note(notes.Hello())
    await play(ben, ana, "d5")
    await hall.wait(RETURN_SECONDS + 1)
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [39_000, 60_000]
    await hall.crash()
    assert (await ana.looks_at(ana.state.jid)).view["clocks"][1] == 60_000


async def test_no_clock_waits_for_rooms_when_only_a_spectator_is_there(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await (await hall.person("cat")).joins(ana.state.table)
    await hall.wait(60 - LEAD_SECONDS)
    await hall.note(notes.Hello())
    await hall.wait(LEAD_SECONDS)
    assert await status(ana) == "finished"
