"""Clocks, which only the arbiter keeps."""

import pytest

from arbiter.table.clock import Clock
from tablehall import TimeControl
from tests.arbiter.stage import play


@pytest.mark.parametrize(
    ("control", "thought", "bank"),
    [
        (TimeControl(60), 10, 50),
        (TimeControl(60, increment=3), 10, 53),
        (TimeControl(60, delay=5), 3, 60),
        (TimeControl(60, delay=5), 8, 57),
        (TimeControl(0, delay=5), 4, 0),
        (TimeControl(60, increment=3), 61, 0),
    ],
)
def test_a_turn_uses_its_delay_and_then_the_bank(control, thought, bank):
    clock = Clock(control, 2)
    clock.start(0, 100)
    assert clock.press(0, 100 + thought) == bank


async def test_the_flag_falls_by_itself(hall):
    ana, ben = await hall.pair("chess 0.25+0 white")
    await play(ana, ben, "e4 e5")
    await hall.wait(14)
    assert ana.state.status == "playing"
    await hall.wait(4)
    assert (ana.state.view["result"], ana.state.view["clocks"]) == ("0-1", [0, 15_000])


async def test_a_move_after_the_deadline_does_not_beat_the_alarm(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    hall.seconds += 65
    assert "The game is over" in await ana.says("Nf3")
    assert ana.state.view["result"] == "0-1"


async def test_no_clock_runs_before_the_first_move_and_a_game_without_one_is_aborted(hall):
    ana, _ = await hall.pair("chess 0.25+0 white")
    await hall.wait(30)
    await ana.says("e4")
    assert ana.state.view["clocks"] == [15_000, 15_000]
    await hall.wait(120)
    assert "ben made no first move" in ana.read
    assert (ana.state.status, ana.state.view["result"]) == ("finished", "*")


async def test_downtime_is_given_back_however_often_the_arbiter_dies(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    for _ in range(2):
        await hall.wait(10)
        await hall.crash(down=3600)
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [40_000, 60_000]


async def test_clocks_stand_still_while_the_xmpp_server_is_away(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    hall.arbiter.on_connection(False)
    await hall.wait(3600)
    hall.arbiter.on_connection(True)
    assert (ana.state.status, ana.state.view["clocks"]) == ("playing", [60_000, 60_000])


async def test_a_poker_table_that_everyone_has_deserted_stops_dealing(hall):
    ana, ben = await hall.pair("poker")
    mover = ana if ana.state.my_turn else ben
    await hall.wait(65)
    assert f"{mover.bare[:3]} ran out of time" in ana.read
    for _ in range(10):
        await hall.wait(65)
    assert ana.state.status != "playing"


async def test_the_second_period_adds_its_time_once_and_brings_its_increment(hall):
    ana, ben = await hall.pair("chess 2/1 then 5+10 white")
    await play(ana, ben, "e4 e5")
    await hall.crash()
    assert "ana has reached the time control, and gains 5 min" in await ana.says("Nf3")
    assert ben.state.view["clocks"] == [360_000, 60_000]
    await ben.says("Nc6")
    await hall.crash()
    assert "time control" not in await ana.says("Bb5")
    assert ana.state.view["clocks"] == [370_000, 360_000]


async def test_a_takeback_takes_the_added_time_back_too(hall):
    ana, ben = await hall.pair("chess 2/1 then 5 white")
    await play(ana, ben, "e4 e5 Nf3")
    await ana.says("takeback")
    await ben.says("accept")
    assert ana.state.view["clocks"] == [60_000, 60_000]
    await ana.says("Nc3")
    assert ana.state.view["clocks"] == [360_000, 60_000]


async def test_a_flag_that_falls_on_the_last_move_of_a_period_gains_nothing(hall):
    ana, ben = await hall.pair("chess 2/1 then 5 white")
    await play(ana, ben, "e4 e5")
    await hall.wait(65)
    assert (ana.state.view["result"], ana.state.view["clocks"]) == ("0-1", [0, 60_000])
