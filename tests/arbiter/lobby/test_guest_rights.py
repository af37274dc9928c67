"""What guests may do by the club's settings, by every route, and what becomes of what they had begun."""

import pytest

from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tests.arbiter.card_room import PAUSE, audit, play_hand
from tests.arbiter.stage import FOOLS_MATE, GUEST, HOUSE, play

NO_PLAY, NO_TALK, NO_ENTRY = "Guests cannot play", "Guests cannot talk", "not open to guests"


def denied(hall):
    return [(note.room, note.jid) for note in hall.notes(room_notes.Deny)]


async def test_guests_who_may_not_play_get_no_seat_by_any_route_but_may_watch(any_hall):
    await any_hall.save(guests={"play": False})
    guest, ana, ben, _ = [await any_hall.person(name) for name in (GUEST, "ana", "ben", HOUSE[0])]
    await ana.says("seek chess 5+3")
    await ben.says("open poker")
    table = ben.state.table
    ways = ["play chess", "seek chess 5+3", "seek poker", "open chess", f"sit {table}", f"accept {ana.bare}"]
    for words in (*ways, f"challenge {ana.bare} chess", f"challenge {HOUSE[0]} chess"):
        assert NO_PLAY in await guest.says(words), words
        with pytest.raises(Refusal, match=NO_PLAY) as refused:
            await guest.commands(words)
        assert refused.value.condition == "forbidden"
    assert "guests cannot play" in await ana.says(f"challenge {GUEST} chess")
    assert [seek["eligible"] for seek in (await guest.commands("seeks")).data["seeks"]] == [False]
    assert (await guest.commands("my status")).data["may"] == ["enter", "talk"]
    assert (await guest.looks_at(ben.state.jid)).seat is None
    assert "play chess" not in await guest.says("help")


async def test_a_guest_finishes_a_game_after_the_door_is_shut_and_gets_no_rematch(any_hall):
    guest, ana = await any_hall.pair(names=(GUEST, "ana"))
    await any_hall.save(guests={"enter": False})
    assert NO_ENTRY not in await guest.says("board")
    assert (await guest.looks_at(guest.state.jid)).seat == 0
    await play(guest, ana, FOOLS_MATE)
    assert guest.state.status == "finished"
    assert NO_ENTRY in await guest.says("rematch")
    assert "guests cannot play" in await ana.says("rematch")


async def test_offers_and_waiting_seats_end_with_the_right_to_play(any_hall):
    (seeker, sitter, asked), ana = await any_hall.guests(3), await any_hall.person("ana")
    await seeker.says("seek chess 5+3")
    await sitter.says("open chess 3+2")
    await ana.says(f"challenge {asked.bare} chess")
    await any_hall.save(guests={"play": False})
    assert all(NO_PLAY in guest.read for guest in (seeker, sitter, asked))
    assert ana.notices("expired")
    assert (await ana.commands("seeks")).data["seeks"] == (await ana.commands("tables")).data["tables"] == []


async def test_a_seek_that_was_stored_before_the_change_ends_at_the_start(hall):
    await (await hall.person(GUEST)).says("seek chess 3d")
    hall.settings = hall.settings.model_copy(update={"guests": hall.settings.guests.model_copy(update={"play": False})})
    await hall.crash()
    assert list(hall.hall.challenges)
    await hall.wait(0)
    assert not list(hall.hall.challenges)


async def test_a_guest_plays_out_a_cash_hand_and_is_dealt_no_other(hall):
    guest, ana = await hall.person(GUEST), await hall.person("ana")
    await guest.says("open poker")
    await ana.says(f"sit {guest.state.table}")
    await hall.wait(PAUSE)
    await hall.save(guests={"play": False})
    await hall.wait(1)
    assert guest.state.seat is not None
    assert ana.state.turn
    await play_hand([guest, ana])
    await hall.wait(1)
    assert [seat["player"] for seat in ana.state.view["seats"] if seat] == [ana.bare]
    assert NO_PLAY in guest.read
    await audit(hall)


async def test_guests_who_may_not_talk_are_not_heard_but_play(hall):
    await hall.save(guests={"talk": False})
    guest, ana = await hall.pair(names=(GUEST, "ana"))
    assert NO_TALK in await guest.says("say hello")
    for room in ("lobby", guest.state.table):
        await guest.joins(room)
        await guest.says_in(room, "good evening all")
        assert NO_TALK in hall.notes(room_notes.Tell)[-1].notice.text
    await guest.says_in(guest.state.table, "e4")
    assert (ana.state.my_turn, ana.notices("talk"), hall.notes(room_notes.Talk)) == (True, [], [])


async def test_guests_who_may_not_enter_see_nothing_but_the_way_in(any_hall):
    await any_hall.save(guests={"enter": False}, hall={"rules": "Be kind."})
    guest, (ana, _) = await any_hall.person(GUEST), await any_hall.pair()
    for words in ("who", "tables", "seeks", f"watch {ana.state.table}", "play chess", "hello there", "help"):
        assert NO_ENTRY in await guest.says(words), words
    with pytest.raises(Refusal, match=NO_ENTRY):
        await guest.looks_at(ana.state.jid)
    assert "Be kind." in await guest.says("rules")
    assert (await guest.commands("my status")).data["may"] == []
    assert (await ana.commands("my status")).data["may"] == ["enter", "play", "talk"]


async def test_a_shut_door_puts_guests_out_of_every_room_but_that_of_their_own_game(hall):
    (player, ana), [watcher] = await hall.pair(names=(GUEST, "ana")), await hall.guests(1)
    table = ana.state.table
    for person in (player, ana, watcher):
        await person.joins("lobby")
        await person.joins(table)
    await hall.save(guests={"enter": False})
    assert sorted(denied(hall)) == sorted([("lobby", player.jid), ("lobby", watcher.jid), (table, watcher.jid)])
    hall.sent.clear()
    await player.joins(table)
    await watcher.joins(table)
    await hall.note(room_notes.Occupants(room="lobby", jids=[ana.jid, watcher.jid]))
    assert denied(hall) == [(table, watcher.jid), ("lobby", watcher.jid)]


@pytest.mark.parametrize(
    ("members", "way_in"),
    [
        ({"accounts": "prosody"}, "Ask an administrator for an invitation"),
        ({"accounts": "prosody", "signup": "open"}, "Make an account"),
        ({"accounts": "prosody", "signup": "off"}, "Sign in with an XMPP account"),
        ({"signup": "open"}, "Sign in with an XMPP account"),
    ],
)
async def test_a_refusal_says_how_to_become_a_member_of_this_hall(hall, members, way_in):
    await hall.save(guests={"play": False}, members=members, hall={"contact": "sec@club.example"})
    told = await (await hall.person(GUEST)).says("seek chess")
    assert way_in in told
    assert "sec@club.example" in told
