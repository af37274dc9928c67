"""Listing blocks, and what rooms is told of them."""

import pytest
from sqlalchemy.exc import OperationalError

from arbiter.commands.personal.blocking import PAGE_ADDRESSES
from arbiter.live.room_blocks import RETRY_SECONDS
from arbiter.players import profiles
from components.runtime.xmpp import notes
from components.runtime.xmpp.room_notes import Admit, Blocks, Occupants, Said, Talk, account_hash
from tests.arbiter.stage import ARBITER, ROOMS

EVE = "eve@example.net"


async def test_blocks_are_listed_by_either_word(hall):
    ana = await hall.person("ana")
    assert "You block nobody" in await ana.says("blocked")
    for words in f"block {EVE}", "stop":
        await ana.says(words)
    assert EVE in await ana.says("block")
    assert (await ana.commands("blocked")).data == {"blocked": [EVE], "stopped": True, "more": False}


async def test_a_long_list_of_blocks_has_pages(hall):
    ana, pests = await hall.person("ana"), [f"pest{number}@example.net" for number in range(PAGE_ADDRESSES + 1)]
    await ana.says("help")
    hall.hall.profiles[ana.bare].preferences.blocked += pests
    first, second = [(await ana.commands(f"blocked {page}")).data for page in (1, 2)]
    assert (first["blocked"] + second["blocked"], first["more"], second["more"]) == (pests, True, False)
    assert "ends before page 3" in await ana.says("blocked 3")


async def test_rooms_is_told_of_blocks_with_each_admission_and_change(hall):
    ana = await hall.person("ana")
    await ana.says(f"block {EVE}")
    await hall.crash()
    await ana.joins("lobby")
    await ana.says(f"unblock {EVE}")
    assert hall.notes(Admit)[-1].blocked == [account_hash(EVE)]
    assert [note.blocked for note in hall.notes(Blocks)] == [[account_hash(EVE)], []]


async def test_after_a_restart_talk_waits_until_rooms_knows_the_blocks_again(hall, monkeypatch):
    def fail(db, jids):
        raise OperationalError("select", None, OSError())

    ana, eve = await hall.person("ana"), await hall.person("eve")
    await ana.says(f"block {EVE}")
    await hall.crash()
    await eve.says("help")
    hall.sent.clear()
    with monkeypatch.context() as outage:
        outage.setattr(profiles, "read_profiles", fail)
        hall.receive(notes.message(ROOMS, ARBITER, Occupants(room="lobby", jids=[ana.jid, eve.jid])))
        await hall.note(Said(room="lobby", jid=eve.jid, id="m", text="boo"))
    await hall.wait(RETRY_SECONDS)
    assert [type(note) for note in hall.notes(Blocks | Talk)] == [Blocks, Talk]


@pytest.mark.parametrize("words", ["challenge ben chess", "accept ben", "rematch"])
async def test_whoever_blocks_is_told_that_it_is_their_own_doing_and_the_other_is_not(hall, words):
    ana, ben = await hall.pair()
    await ana.says("resign")
    await ben.says("seek chess")
    await ana.says(f"block {ben.bare}")
    assert await ana.says(words) == f'You block {ben.bare}. Type "unblock {ben.bare}" to play them.'
    assert "block" not in await ben.says(f"challenge {ana.bare} chess")


async def test_unblock_says_whether_it_has_undone_anything(hall):
    ana = await hall.person("ana")
    await ana.says(f"block {EVE}")
    answers = [await ana.says(f"unblock {EVE}") for _ in range(2)]
    assert answers == [f"You no longer block {EVE}.", f"You do not block {EVE}."]
