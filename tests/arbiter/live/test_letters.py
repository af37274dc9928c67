"""A correspondence move is told in words, once, whichever device its reader last used."""

import pytest

from components.runtime.xmpp import room_notes
from tablehall.seconds import DAY
from tablehall.wire.protocol import read_state
from tests.arbiter.stage import play


@pytest.fixture
async def pair(hall):
    """Ana has opened from a page, by IQ, and Ben is to move."""
    ana, ben = await hall.pair("chess 3 days white")
    await ana.acts("e4")
    return ana, ben


def told(hall, person, move):
    """Where each message that tells a person of a move goes: to an address, or to `room`."""
    direct = [stanza.get("to") for stanza in person.stanzas if move in (stanza.findtext("body") or "")]
    parts = [part for update in hall.notes(room_notes.Update) for part in update.parts]
    theirs = [part for part in parts if any(device.startswith(person.bare) for device in part.to or ())]
    return direct + ["room" for part in theirs if move in (part.body or "")]


async def test_an_open_page_gets_the_state_and_the_account_the_words(hall, pair):
    ana, ben = pair
    await ben.says("e5")
    page, letter = ana.stanzas[-2:]
    assert (page.get("to"), read_state(page).my_turn, page.find("body")) == (ana.jid, True, None)
    assert (told(hall, ana, "e5"), letter.get("type"), read_state(letter)) == ([ana.bare], "chat", None)


async def test_ones_own_move_brings_no_letter_but_ones_resignation_does(hall, pair):
    ana, ben = pair
    await ben.says("e5")
    await ana.acts("Nc3")
    assert told(hall, ana, "Nc3") == []
    await ana.acts("resign")
    assert told(hall, ana, "resign") == [ana.bare]


async def test_someone_who_types_is_told_on_that_device_alone(hall, pair):
    ana, ben = pair
    await play(ben, ana, "e5 Nf3")
    await ben.says("Nc6")
    assert told(hall, ana, "Nc6") == [ana.jid]


@pytest.mark.parametrize("page_is_closed", [False, True])
async def test_another_device_in_the_room_is_not_told_as_well(hall, pair, page_is_closed):
    ana, ben = pair
    await (await hall.person("ana", "tablet")).joins(ana.state.table)
    if page_is_closed:
        await ana.log("logout")
    await ben.says("e5")
    assert told(hall, ana, "e5") == [ana.bare]


async def test_the_reminder_goes_to_the_account_too(hall, pair):
    ana, ben = pair
    await ben.says("e5")
    await hall.wait(2.5 * DAY)
    assert told(hall, ana, "left") == [ana.bare]


async def test_a_declared_bot_and_a_live_game_get_no_letters(hall):
    await (await hall.person("bot")).says("declare bot")
    for game, names in ("chess 3 days white", ("bot", "ben")), ("chess 5+3 white", ("cat", "dan")):
        first, second = await hall.pair(game, names)
        await first.acts("e4")
        await second.says("e5")
        assert (first.state.my_turn, told(hall, first, "e5")) == (True, [])
