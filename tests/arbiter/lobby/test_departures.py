"""What becomes of the seeks, challenges and tables of people who have logged out."""

import pytest

from arbiter.lobby import departures
from arbiter.lobby.departures import DESERTED_SECONDS, RELOAD_SECONDS, SWEEP_SECONDS
from tests.arbiter.card_room import audit, house, wallet
from tests.arbiter.stage import GUEST


async def passes(hall, seconds):
    for _ in range(seconds // SWEEP_SECONDS + 1):
        await hall.wait(SWEEP_SECONDS)


@pytest.mark.parametrize("game", ["chess 5+3", "chess 3 days", "poker"])
async def test_the_seek_of_a_guest_who_has_left_is_not_paired(hall, game):
    guest, ana = await hall.person(GUEST), await hall.person("ana")
    await guest.says(f"seek {game}")
    await guest.log("logout")
    await ana.says(f"seek {game}")
    await hall.wait(5)
    assert all(state.status == "waiting" for state in ana.states)


async def test_the_seek_of_a_guest_who_has_left_cannot_be_accepted(hall):
    guest, ana = await hall.person(GUEST), await hall.person("ana")
    seek = await guest.commands("seek chess 3 days")
    await guest.log("logout")
    assert "has left" in await ana.says(f"accept {seek.data['id']}")


async def test_a_guests_offers_of_correspondence_outlast_a_reload_but_not_the_guest(hall):
    guest, ana = await hall.person(GUEST), await hall.person("ana")
    await guest.says("seek chess 3 days")
    await guest.says(f"challenge {ana.bare} chess 3 days")
    await guest.log("logout")
    await hall.wait(SWEEP_SECONDS)
    await guest.log("login")
    await passes(hall, RELOAD_SECONDS)
    assert len(hall.hall.challenges.sent_by(GUEST)) == 2
    await guest.log("logout")
    await passes(hall, RELOAD_SECONDS)
    assert not hall.hall.challenges.sent_by(GUEST)


async def test_a_guest_who_left_while_the_arbiter_was_down_loses_their_seek(hall):
    await (await hall.person(GUEST)).says("seek chess 3 days")
    await hall.crash()
    await passes(hall, SWEEP_SECONDS + RELOAD_SECONDS)
    assert not hall.hall.challenges.sent_by(GUEST)


async def test_an_accounts_correspondence_seek_waits_while_they_are_offline(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("seek chess 3 days")
    await ana.log("logout")
    await passes(hall, RELOAD_SECONDS)
    await ben.says("seek chess 3 days")
    assert ben.state.status == "playing"


async def test_the_tables_that_a_guest_has_deserted_close_but_one_with_an_account_does_not(hall):
    await house(hall)
    guest, ana = await hall.pair("chess 3 days", names=(GUEST, "ana"))
    chips = await wallet(guest)
    await guest.says("play chess 3 days")
    await guest.says("open poker")
    await guest.log("logout")
    await passes(hall, DESERTED_SECONDS)
    assert [table.id for table in hall.hall.tables.unfinished] == [ana.state.table]
    assert (await wallet(guest), await audit(hall)) == (chips, [])


async def test_of_guests_who_can_return_the_latest_keep_their_games_against_the_house(hall, monkeypatch):
    monkeypatch.setattr(departures, "MOST_KEPT_TABLES", 1)
    await house(hall)
    first, second = await hall.guests(2, "guest-")
    await first.says(f"challenge {second.bare} chess 3 days")
    await second.says("accept")
    between_them = first.state.table
    for guest in (first, second):
        await guest.says("play chess 3 days")
        await guest.log("logout")
        await hall.wait(1)
    await passes(hall, DESERTED_SECONDS)
    assert {table.id for table in hall.hall.tables.unfinished} == {between_them, second.state.table}
