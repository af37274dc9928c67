"""Delay, untimed and correspondence games, and the warnings before time runs out."""

import pytest

from arbiter.table.terms import read_terms
from tablehall.seconds import DAY
from tests.arbiter.stage import play


@pytest.mark.parametrize("clock", ["5+3", "0+5", "0.25+0", "100.5+0", "5d3", "1 day", "14 days", "untimed"])
def test_a_clock_is_named_as_it_was_asked_for(clock):
    assert read_terms(f"chess {clock}").title == f"chess {clock}"


def test_a_clock_that_is_only_a_delay_is_named_in_words():
    assert read_terms("chess 0d10").title == "chess 10 s a move"


async def test_a_move_within_the_delay_costs_nothing(hall):
    ana, ben = await hall.pair("chess 1d5 white")
    await play(ana, ben, "e4 e5")
    for mover, seconds, move in (ana, 4, "Nf3"), (ben, 8, "Nc6"):
        await hall.wait(seconds)
        await mover.says(move)
    assert ana.state.view["clocks"] == [60_000 + 5_000, 57_000]


async def test_an_untimed_game_waits_for_days_but_not_for_ever(hall):
    ana, ben = await hall.pair("chess untimed white")
    await play(ana, ben, "e4 e5")
    await hall.wait(6 * DAY)
    assert (ana.state.status, ana.state.view["clocks"]) == ("playing", None)
    assert "you have 1 d 0 h left" in ana.read
    await hall.wait(DAY)
    assert ana.state.status == "finished"


async def test_someone_in_chat_is_warned_once_before_their_flag_falls(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    for seconds in 45, 5:
        await hall.wait(seconds)
    assert ([notice.data["seconds"] for notice in ana.notices("warning")], ben.notices("warning")) == ([15], [])


async def test_correspondence_reaches_and_reminds_an_offline_player_over_a_restart(hall):
    ana, ben = await hall.pair("chess 2 days white")
    assert ana.state.view["clocks"] == [2000 * DAY] * 2
    await ben.commands("board")
    await ben.log("logout")
    await hall.wait(DAY)
    await ana.says("e4")
    assert (ben.stanzas[-1].get("to"), "Your turn" in ben.stanzas[-1].findtext("body")) == (ben.bare, True)
    await hall.wait(DAY)
    await hall.crash(down=3600)
    await hall.wait(DAY / 2)
    assert (ben.stanzas[-1].get("to"), "you have 12:00:00 left" in ben.read) == (ben.bare, True)
    assert (ana.notices("gone"), "only the clock" in await ana.says("claim")) == ([], True)
    await ben.says("e5")
    await hall.wait(2 * DAY + 1)
    assert ben.state.view["result"] == "0-1"


async def test_a_correspondence_game_that_starts_in_its_seekers_absence_reaches_them(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.commands("seek chess 3 days white")
    await ana.log("logout")
    await ben.says("seek chess 3 days")
    assert (ana.stanzas[-1].get("to"), "Your turn" in ana.read) == (ana.bare, True)
