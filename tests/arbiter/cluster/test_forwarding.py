"""With shards, people still talk to one hall: any arbiter takes any call."""

import pytest

from arbiter.lobby import seating
from arbiter.outbound.message_types import Relayed
from arbiter.store.tables import StoredTable
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tests.arbiter.card_room import play_hand, stack_the_deck
from tests.arbiter.cluster.troupe import SHARDS, other, owner
from tests.arbiter.stage import ADMIN, ARBITER, DESK, FOOLS_MATE, play


async def test_tables_are_spread_over_the_shards_and_the_lobby_keeps_none(hall):
    pairs = [await hall.pair(names=(f"w{n}", f"b{n}")) for n in range(16)]
    assert {owner(white) for white, _ in pairs} == {*SHARDS}
    assert all(white.state.room == white.state.jid.replace("@arbiter", "@rooms") for white, _ in pairs)
    assert hall.hall.tables.unfinished == []


async def test_a_game_in_chat_stays_in_the_conversation_with_the_lobby(hall):
    ana, ben = await hall.pair()
    assert "not your turn" in await ben.says("e5")
    assert "It is your turn" in await ana.says("help")
    await play(ana, ben, "e4")
    await ben.says("draw")
    assert "declines the draw" in await ana.says("decline")
    await ana.says("say good luck")
    assert "good luck" in ben.read
    await play(ben, ana, "e5")
    assert "ben won by resignation" in await ana.says("resign")
    await ana.says("rematch")
    await ben.says("accept")
    assert (ana.state.status, ana.state.seat) == ("playing", 1)
    assert {stanza.get("from") for stanza in ana.stanzas if stanza.tag == "message"} == {DESK}


async def test_an_update_goes_through_the_lobby_as_its_words_alone(hall):
    ana, _ = await hall.pair()
    await ana.says("e4")
    relayed = [note.body for note in hall.notes(Relayed) if note.jid == ana.jid][-1]
    assert (type(relayed), relayed) == (str, ana.read)


async def test_a_table_answers_at_every_arbiter_and_from_the_address_that_was_asked(hall):
    ana, ben = await hall.pair()
    for mover, move, arbiter in ((ana, "e4", ARBITER), (ben, "e5", other(owner(ana)))):
        there = f"{ana.state.table}@{arbiter}"
        await mover.commands(move, there, mover.state.seq)
        assert [stanza.get("from") for stanza in mover.stanzas if stanza.get("type") == "result"] == [there]
        assert await mover.looks_at(there) == mover.state
    with pytest.raises(Refusal) as refusal:
        await ana.commands("d4", f"{ana.state.table}@{ARBITER}", 1)
    assert (refusal.value.condition, ana.state.seq) == ("stale", 3)


async def test_the_lobbys_commands_work_at_a_table_of_a_shard(hall):
    (ana, _), cat = await hall.pair(), await hall.person("cat")
    assert "You have challenged" in await ana.says("challenge cat@example.net chess", to=ana.state.jid)
    assert "declined" in await cat.says("decline")
    assert ana.stanzas[-1].get("from") == ana.state.jid
    assert "r n b q k" in await ana.says("style letters", to=ana.state.jid)


async def test_someone_at_tables_of_two_shards_chooses_between_them(hall):
    ana, ben = await hall.pair_at(SHARDS[0])
    _, cat = await hall.pair_at(SHARDS[1], names=("ana", "cat"))
    assert f"{cat.state.table} (current)" in await ana.says("games")
    assert (await ana.says("games")).count("your turn") == 2
    await ana.says(f"board {ben.state.table}")
    await ana.says("e4")
    await ana.says(f"{cat.state.table} d4")
    assert (ben.state.view["last"], cat.state.view["last"]) == ("e2e4", "d2d4")


async def test_the_lobby_lists_the_tables_and_players_of_every_shard(hall):
    ana, _ = await hall.pair_at(SHARDS[0])
    cat, dan = await hall.pair_at(SHARDS[1], names=("cat", "dan"))
    await hall.pair("chess private", ("eve", "fay"))
    assert [one["jid"] for one in (await ana.commands("tables")).data["tables"]] == [ana.state.jid, cat.state.jid]
    assert "cat@example.net (playing)" in await ana.says("who")
    assert cat.state.room in await ana.says(f"watch {cat.state.table}")
    await hall.hall.discovery.refresh()
    await hall.settle()
    assert list(hall.notes(room_notes.Directory)[-1].rooms) == [ana.state.room, cat.state.room]
    await play(cat, dan, FOOLS_MATE)
    assert cat.state.table not in await ana.says("tables")


async def test_a_finished_table_that_has_left_memory_comes_back_for_a_rematch(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    await hall.wait(1000)
    assert all(len(arbiter.hall.tables) == 0 for arbiter in hall.arbiters.values())
    await ana.says("rematch")
    await ben.says("accept")
    await play(ben, ana, "e4 e5")
    assert ana.state.view["last"] == "e7e5"


async def test_a_join_at_the_wrong_rooms_is_led_to_the_right_one(hall):
    ana, _ = await hall.pair()
    eve = await hall.person("eve")
    await hall.from_rooms(other(owner(ana)), room_notes.Knock(room=ana.state.table, jid=eve.jid))
    assert ana.state.room in hall.notes(room_notes.Deny)[-1].text
    assert eve.stanzas[-1].find("{jabber:x:conference}x").get("jid") == ana.state.room


async def test_an_administrators_word_reaches_every_shard(hall):
    (ana, ben), admin = await hall.pair(), await hall.person(ADMIN)
    await admin.says("announce Back at noon.")
    assert "Back at noon" in ben.read
    assert ana.state.table in await admin.says("ban ana@example.net")
    with pytest.raises(Refusal, match="banned"):
        await ana.acts("e4")
    await admin.says("unban ana@example.net")
    await ana.acts("e4")
    await admin.says(f"abort table {ana.state.table}")
    assert ben.state.status == "finished"


async def test_a_move_that_names_another_shards_table_is_no_talk_in_a_room(hall):
    ana, ben = await hall.pair_at(SHARDS[0])
    _, cat = await hall.pair_at(SHARDS[1], "chess white private", ("ana", "cat"))
    said = room_notes.Said(room=ben.state.table, jid=ana.jid, id="1", text=f"{cat.state.table} d4")
    await hall.from_rooms(SHARDS[0], said)
    assert cat.state.table not in ben.read
    assert cat.state.view["last"] == "d2d4"


@pytest.mark.parametrize(("asker", "at_table"), [(0, False), (0, True), (1, True)])
async def test_a_duel_that_has_unseated_its_loser_has_a_rematch(hall, monkeypatch, asker, at_table):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    people = await hall.pair("poker sng")
    await play_hand(people, ana="all in", ben="all in")
    one = people[asker]
    assert "You have challenged" in await one.says("rematch", to=one.state.jid if at_table else DESK)


async def test_a_table_that_is_chosen_at_a_shard_gets_the_moves_that_are_typed_to_the_lobby(hall):
    ana, ben = await hall.pair_at(SHARDS[0])
    _, cat = await hall.pair_at(SHARDS[1], names=("ana", "cat"))
    await ana.says(f"board {ben.state.table}")
    await ana.says(f"board {cat.state.table}", to=cat.state.jid)
    await ana.says("e4")
    assert (ben.state.view["last"], cat.state.view["last"]) == (None, "e2e4")


async def test_a_change_of_style_leaves_a_game_with_the_device_that_plays_it(hall):
    ana, ben = await hall.pair()
    laptop = await hall.person("ana", "laptop")
    await ana.says("e4")
    assert "r n b q k" in await laptop.says("style letters")
    await ben.says("e5")
    assert ana.state.view["last"] == "e7e5"


@pytest.fixture
def restored(monkeypatch):
    """The id of each table that any arbiter puts together from its rows."""
    ids, restore = [], StoredTable.restore
    monkeypatch.setattr(StoredTable, "restore", lambda stored: ids.append(stored.id) or restore(stored))
    return ids


async def test_the_lobby_reads_a_players_table_again_only_when_it_has_changed(hall, restored):
    ana, ben = await hall.pair()
    _, cat = await hall.pair(names=("ana", "cat"))
    await ana.says(f"{ben.state.table} e4")
    await ana.says("seeks")
    await ben.says(f"{ben.state.table} e5")
    await cat.acts("draw")
    restored.clear()
    assert "declines the draw" in await ana.says("decline")
    assert restored == [cat.state.table]


async def test_asking_who_is_playing_reads_nobodys_tables(hall, restored):
    await hall.pair()
    cat, dan = await hall.pair(names=("cat", "dan"))
    await play(cat, dan, FOOLS_MATE)
    eve = await hall.person("eve")
    restored.clear()
    people = (await eve.commands("who")).data["people"]
    assert {one["jid"] for one in people if one["playing"]} == {"ana@example.net", "ben@example.net"}
    assert "already playing" in await eve.says("challenge ana@example.net chess")
    assert restored == []


async def test_the_most_tables_are_counted_over_the_shards(hall, monkeypatch):
    monkeypatch.setattr(seating, "MOST_TABLES", 2)
    monkeypatch.setattr(hall.hall.limits, "_enabled", True)
    ana, ben = await hall.pair_at(SHARDS[0])
    await hall.pair_at(SHARDS[1], names=("ana", "cat"))
    assert "which is the most" in await ana.says("challenge ben@example.net chess")
    await ben.says("abort")
    assert "You have challenged" in await ana.says("challenge ben@example.net chess")


async def test_an_action_ahead_of_the_turn_is_kept_by_the_shard_and_cancelled_through_the_lobby(hall):
    waiting, mover = sorted(await hall.pair_at(SHARDS[0], "poker"), key=lambda player: player.state.my_turn)
    assert "will be played" in await waiting.says("call any")
    assert "is cancelled" in await waiting.says("cancel")
    await waiting.says("check/fold")
    await mover.says("12")
    await hall.wait(0)
    assert mover.state.view["folded"] == [waiting.state.seat]


async def test_every_rooms_component_hears_of_a_block_and_say_is_confirmed(hall):
    ana, ben = await hall.pair()
    await ana.says(f"block {ben.bare}", to=ana.state.jid)
    told = {stanza.get("to") for stanza in hall.sent if stanza.find("{*}note[@kind='blocks']") is not None}
    assert told == {arbiter.replace("arbiter", "rooms") for arbiter in (ARBITER, *SHARDS)}
    await hall.from_rooms(owner(ana), room_notes.Knock(room=ana.state.table, jid=ana.jid))
    assert hall.notes(room_notes.Admit)[-1].blocked == [room_notes.account_hash(ben.bare)]
    assert "Said at table" in await ben.says("say hello")
