"""A reconnection brings the state, and repeats a board only if it may have been lost."""

import pytest

from arbiter.live.receipts import STORE_SECONDS
from components.runtime.xmpp import room_notes
from tests.arbiter.stage import play
from tests.components.runtime.wire import error

BOARD = "♜"


async def game(hall, terms="chess 3 days white"):
    """Ana has just been sent Ben's e5."""
    ana, ben = await hall.pair(terms)
    await ana.says("e4")
    await hall.wait(10)
    await ben.says("e5")
    return ana, ben


async def bounce(hall, message):
    addresses = f"from='{message.get('to')}' to='{message.get('from')}'"
    await hall.feed(f"<message type='error' id='{message.get('id')}' {addresses}>{error('forbidden')}</message>")


async def reconnect(hall):
    for up in (False, True):
        hall.arbiter.on_connection(up)
    await hall.settle()


async def crash(hall):
    await hall.crash()


async def restart(hall):
    hall.hall.lifecycle.close()
    await hall.settle()
    await hall.start()


@pytest.mark.parametrize("outage", [reconnect, crash, restart])
async def test_an_arbiter_that_is_back_sends_the_state_and_no_words(hall, outage):
    ana, ben = await game(hall)
    await hall.wait(1)
    hall.sent.clear()
    await outage(hall)
    assert (ana.state.my_turn, ben.state.my_turn, ana.bodies, ben.bodies) == (True, False, [], [])


@pytest.mark.parametrize("outage", [reconnect, crash])
async def test_a_move_at_the_moment_of_an_outage_is_told_again_once(hall, outage):
    ana, _ = await game(hall)
    hall.sent.clear()
    for _ in range(2):
        await outage(hall)
        await hall.wait(10)
    assert ["e5" in body and BOARD in body for body in ana.bodies] == [True]


async def test_a_move_just_before_a_shutdown_is_not(hall):
    ana, _ = await game(hall)
    hall.sent.clear()
    await restart(hall)
    assert (ana.state.my_turn, ana.bodies) == (True, [])


async def test_a_player_who_comes_and_goes_is_told_a_move_once(hall):
    ana, ben = await game(hall)
    hall.sent.clear()
    await ben.log("logout")
    await ana.says("Nf3")
    for way in ("login", "logout", "login"):
        await ben.log(way)
    assert (["Nf3" in body for body in ben.bodies], len(ben.states)) == ([True], 3)


async def test_words_that_an_account_bounces_wait_for_its_next_login_even_over_a_crash(hall):
    ana, ben = await game(hall)
    await ben.log("logout")
    await ana.says("Nf3")
    await bounce(hall, ben.stanzas[-1])
    await hall.wait(STORE_SECONDS)
    await hall.crash()
    await bounce(hall, ben.stanzas[-1])  # The new arbiter has tried again.
    hall.sent.clear()
    for way in ("login", "logout", "login"):
        await ben.log(way)
    assert ["Nf3" in body for body in ben.bodies] == [True]


async def test_words_that_a_device_bounces_go_to_its_account_once(hall):
    ana, _ = await game(hall)
    lost = ana.stanzas[-1]
    hall.sent.clear()
    for _ in range(3):
        await bounce(hall, lost)
    assert [(stanza.get("to"), "e5" in stanza.findtext("body")) for stanza in ana.stanzas] == [(ana.bare, True)]


async def test_leaving_the_room_brings_the_board_only_if_rooms_lost_it(hall):
    ana, ben = await game(hall)
    await ben.joins(room := ben.state.table)
    await ana.says("Nf3")
    hall.sent.clear()
    await hall.note(room_notes.Left(room=room, jid=ben.jid))
    assert (ben.state.my_turn, ben.bodies) == (True, [])
    await hall.note(room_notes.Undelivered(table=room, jid=ben.jid))
    assert ["Nf3" in body for body in ben.bodies] == [True]


async def test_nobody_is_shown_a_table_by_forging_a_bounce_from_it(hall):
    ana, _ = await game(hall)
    lost, eve = ana.stanzas[-1], await hall.person("eve")
    lost.set("to", eve.jid)
    hall.sent.clear()
    await bounce(hall, lost)
    assert hall.sent == []


@pytest.mark.parametrize("outage", [reconnect, crash])
async def test_in_a_live_game_whoever_is_to_move_is_told_so_without_the_board(hall, outage):
    ana, ben = await game(hall, "chess 5+3 white")
    hall.sent.clear()
    await outage(hall)
    [brief] = ana.bodies
    assert ("e5" in brief, "Your turn" in brief, BOARD in brief) == (True, True, False)
    assert (ben.state.my_turn, ben.bodies) == (False, [])


async def test_a_spectator_gets_the_board_again_only_if_play_went_on_while_rooms_was_away(hall):
    ana, ben = await game(hall, "chess 5+3 white")
    await (sam := await hall.person("sam")).joins(room := ana.state.table)
    for moves in ("", "Nf3"):
        hall.hall.rerouting.rooms_lost()
        await play(ana, ben, moves)
        await hall.note(room_notes.Occupants(room=room, jids=[sam.jid]))
        [part] = hall.notes(room_notes.Update)[-1].parts
        assert (part.state.seq, BOARD in (part.body or "")) == (ana.state.seq, bool(moves))
