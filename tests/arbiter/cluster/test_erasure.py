"""An erasure is stored only while no shard could write the address back."""

import asyncio

import pytest

from arbiter.commands.personal import eraser
from arbiter.outbound import rpc
from tests.arbiter.card_room import play_hand, seated
from tests.arbiter.cluster.troupe import act, owner
from tests.arbiter.stage import FOOLS_MATE, play

ERASE = "erase me zelda@example.net"


@pytest.fixture
async def pair(hall):
    """Their game is over, and she has offered another."""
    zelda, ben = await hall.pair(names=("zelda", "ben"))
    await play(zelda, ben, FOOLS_MATE)
    await zelda.says("rematch")
    return zelda, ben


def before_each_commit(hall, monkeypatch, person, *words):
    """Has someone's words done at their table once the shards have forgotten it, and before the erasure commits."""
    clear, shard, left = hall.hall.eraser._rename_everywhere, hall.arbiters[owner(person)], [*words]

    async def clear_and_act(*arguments):
        await clear(*arguments)
        if left:
            hall.receive(act(person, person.state.jid, left.pop(0)))
            await asyncio.gather(*shard._tasks)
            await shard.hall.journal.flush()

    monkeypatch.setattr(hall.hall.eraser, "_rename_everywhere", clear_and_act)


async def test_an_erased_member_is_not_written_back_by_a_shard(hall):
    ana, ben = await hall.pair()
    assert "still sit" in await ana.says("erase me ana@example.net")
    await play(ana, ben, FOOLS_MATE)
    assert "is erased" in await ana.says("erase me ana@example.net")
    assert "ana@" not in str((await ben.looks_at(ben.state.jid)).view)


async def test_a_rematch_that_is_accepted_just_before_the_commit_stops_the_erasure(hall, pair, monkeypatch):
    zelda, ben = pair
    before_each_commit(hall, monkeypatch, ben, "accept")
    assert "still sit" in await zelda.says(ERASE)
    await play(ben, zelda, "e4 e5")
    assert ben.state.view["last"] == "e7e5"
    assert await hall.naming("erased") == set()


@pytest.mark.parametrize("seconds", [0, 1000], ids=["recent", "old"])
async def test_a_table_that_is_loaded_just_before_the_commit_is_let_go_again(hall, pair, monkeypatch, seconds):
    zelda, ben = pair
    await hall.wait(seconds)
    before_each_commit(hall, monkeypatch, ben, "board")
    assert "is erased" in await zelda.says(ERASE)
    await ben.says("decline", to=ben.state.jid)
    assert await hall.naming("zelda") == set()


async def test_an_erasure_that_is_crossed_every_time_says_so(hall, pair, monkeypatch):
    zelda, ben = pair
    before_each_commit(hall, monkeypatch, ben, *["board"] * (eraser.TRIES + 1))
    assert "not finished" in await zelda.says(ERASE)
    assert "is erased" in await zelda.says(ERASE)
    assert await hall.naming("zelda") == set()


async def test_nothing_is_erased_until_every_shard_has_answered(hall, monkeypatch):
    zelda, *others = await seated(hall, "poker 3max", "zelda ben cat")
    await zelda.says("stand")
    await play_hand(others)
    await hall.wait(0)
    with monkeypatch.context() as deaf:
        deaf.setattr(rpc, "PATIENCE_SECONDS", 0)
        deaf.setattr(hall.arbiters[owner(zelda)], "receive", lambda stanza: None)
        assert "not finished" in await zelda.says(ERASE)
    assert await hall.naming("erased") == set()
    assert "is erased" in await zelda.says(ERASE)
    await others[0].commands("board")  # A new way to reach him, which is stored with the table's news.
    assert await hall.naming("zelda") == set()
