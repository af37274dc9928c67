"""What happens to tables and people when an arbiter dies, pauses or comes back."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import func, insert, select, update

from arbiter.cluster.forwarding import Forwarded
from arbiter.cluster.player_rerouting import NOTICE_SECONDS
from arbiter.live.relay_probe import LEAD_SECONDS
from arbiter.store.lease import LEASE_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.db.database import now
from components.runtime.db.schema import actions, arbiters, heartbeats, occupants
from components.runtime.xmpp import login_notes, room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tests.arbiter.card_room import PAUSE, audit, play_hand, seated, to_act
from tests.arbiter.cluster.troupe import SHARDS, act, other, owner
from tests.arbiter.stage import ARBITER, DESK, LOGIN, play


async def test_a_dead_shards_table_goes_on_at_the_other_with_its_clocks(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.wait(20)
    before = await ana.looks_at(ana.state.jid)
    await hall.freeze(dead := owner(ana), seconds=600)
    after = ana.state
    assert (owner(ana), owner(ben)) == (other(dead), other(dead))
    assert after.view["clocks"] == [40_000 + 1000 * RETURN_SECONDS, 60_000]
    assert replace(after, jid=before.jid, room=before.room, view=after.view | {"clocks": [40_000, 60_000]}) == before
    await hall.wait(44)
    await play(ana, ben, "d4")
    await hall.wait(60)
    assert ben.state.view["result"] == "1-0"


async def test_a_table_that_moves_twice_keeps_the_times_of_both_owners(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.freeze(first := owner(ana))
    await hall.launch(first)
    await hall.wait(RETURN_SECONDS + 10)
    await play(ana, ben, "d4")
    await hall.wait(20)
    await hall.freeze(other(first))
    assert (owner(ana), ana.state.view["clocks"]) == (first, [50_000, 40_000 + 1000 * RETURN_SECONDS])


async def test_a_shard_that_wakes_from_a_pause_stores_and_acknowledges_nothing(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    old = ana.state
    await hall.freeze(paused := owner(ana))
    hall.thaw(paused)
    with pytest.raises(Refusal) as refusal:
        await ana.commands("h4", old.jid, old.seq)
    assert refusal.value.condition == "unavailable"
    assert await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(actions))) == 2
    await ana.commands("d4", old.jid, old.seq)
    assert (owner(ben), ben.state.seq, ben.state.view["last"]) == (other(paused), old.seq + 1, "d2d4")


async def test_a_flag_that_falls_in_a_paused_shards_memory_does_not_count(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.freeze(paused := owner(ana), seconds=100)
    hall.thaw(paused)
    await hall.wait(0)
    assert {state.status for state in (*ana.states, *ben.states)} == {"playing"}
    assert (await ana.commands("history")).data["games"] == []


async def test_a_move_that_is_sent_again_after_an_adoption_is_played_once(hall):
    ana, _ = await hall.pair()
    await ana.acts("e4", seq=1)
    await hall.freeze(owner(ana))
    await ana.acts("e4", seq=1)
    assert ana.state.seq == 2


async def test_a_hand_of_poker_goes_on_with_the_same_cards_and_chips(hall):
    people = await seated(hall, "poker", "ana ben")
    await to_act(people).says("call")
    holes = [person.state.view["hole"] for person in people]
    await hall.freeze(dead := owner(people[0]))
    assert [(owner(one), one.state.view["hole"]) for one in people] == [(other(dead), hole) for hole in holes]
    await play_hand(people)
    await hall.wait(RETURN_SECONDS + PAUSE)
    assert (people[0].state.view["hand"], await audit(hall)) == (2, [])


async def test_a_spectator_is_led_from_the_old_room_to_the_new(hall):
    (ana, _), eve = await hall.pair(), await hall.person("eve")
    table, _, rooms = ana.state.room.partition("@")
    inside = insert(occupants).values(service=rooms, room=table, jid=eve.jid, nick="eve")
    await hall.database.run(lambda db: db.execute(inside))
    await hall.freeze(owner(ana))
    assert eve.state.room == ana.state.room != f"{table}@{rooms}"
    assert eve.state.room in eve.read
    assert [(note.room, note.jid) for note in hall.notes(room_notes.Deny)] == [(table, eve.jid)]


async def test_a_shard_that_is_stopped_hands_its_tables_over_at_once(hall):
    ana, _ = await hall.pair()
    await hall.arbiters.pop(leaving := owner(ana)).stop()
    await hall.wait(0)
    assert owner(ana) == other(leaving)


async def test_no_table_is_taken_from_a_shard_that_is_about_to_return_from_a_shared_outage(hall):
    ana, _ = await hall.pair()
    await hall.wait(60)
    survivor = hall.arbiters[other(slow := owner(ana))]
    survivor.on_connection(False)
    survivor.on_connection(True)
    await hall.freeze(slow, seconds=1)
    assert owner(ana) == slow


async def test_when_the_lobby_dies_a_game_in_chat_goes_on_at_its_table_and_then_is_led_back(hall):
    ana, ben = await hall.pair()
    cat = await hall.person("cat")
    await cat.says("seek chess 3 days")
    await hall.freeze(ARBITER)
    assert [notice.text for notice in ana.notices("diverted")] == ["The lobby is away just now. Play on in this chat."]
    assert ana.stanzas[-1].get("from") == ana.state.jid
    await ana.says("e4", to=ana.state.jid)
    assert "lobby is away" in await ana.says("seeks", to=ana.state.jid)
    assert ben.state.view["last"] == "e2e4"
    await hall.launch(ARBITER)
    assert ben.stanzas[-1].get("from") == DESK
    await ben.says("e5")
    assert ana.state.view["last"] == "e7e5"
    assert "cat@example.net" in await ben.says("seeks")


@pytest.mark.parametrize("noticed", [True, False])
async def test_the_time_that_it_takes_to_notice_the_lobbys_death_is_given_back(hall, noticed):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.wait(20)
    if noticed:
        await hall.freeze(ARBITER, seconds=NOTICE_SECONDS)
    else:  # The next process has the lease before any shard has looked.
        await hall.wait(NOTICE_SECONDS)
        await hall.arbiters.pop(ARBITER).stop()
    await hall.launch(ARBITER)
    await hall.wait(RETURN_SECONDS)
    await play(ana, ben, "d4")
    assert ana.state.view["clocks"] == [40_000, 60_000]


async def test_the_return_of_a_lobby_that_was_missed_gives_nothing_more(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.freeze(ARBITER)
    await hall.wait(RETURN_SECONDS + 20)
    await hall.launch(ARBITER)
    await hall.wait(10)
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [30_000, 60_000]


@pytest.mark.parametrize(("answers", "status"), [(True, "finished"), (False, "playing")])
async def test_a_flag_falls_in_chat_only_if_the_lobby_still_answers(hall, answers, status):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "e4 e5")
    if not answers:
        hall.arbiter.receive = lambda stanza: None
    await hall.wait(60 - LEAD_SECONDS)
    await hall.wait(LEASE_SECONDS)
    assert (await ana.looks_at(ana.state.jid)).status == status


async def test_with_no_shard_alive_no_game_is_started(hall):
    for shard in SHARDS:
        await hall.freeze(shard)
    ana = await hall.person("ana")
    assert "table servers" in await ana.says("open chess")


async def test_a_call_that_waits_for_a_shard_is_refused_when_that_shard_is_given_up(hall):
    ana, _ = await hall.pair()
    hall.arbiters[silent := owner(ana)].receive = lambda stanza: None
    hall.receive(f"<iq from='{ana.jid}' to='{DESK}' type='set' id='lost'><act xmlns='{NS}'>e4</act></iq>")
    while not hall.notes(Forwarded):  # noqa: ASYNC110
        await asyncio.sleep(0)
    await hall.freeze(silent)
    assert [stanza.get("type") for stanza in ana.stanzas if stanza.get("id") == "lost"] == ["error"]


async def test_those_who_play_in_the_lobbys_room_are_led_on_when_it_falls_silent(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await ana.joins("lobby")
    await ana.says_in("lobby", "e4")
    await ben.says("e5")
    beat = insert(heartbeats).values(component="rooms", figures="")
    await hall.database.run(lambda db: db.execute(beat.values(beat_at=now(db.dialect.name))))
    await hall.wait(0)
    await hall.database.run(lambda db: db.execute(update(heartbeats).values(beat_at=0)))
    await hall.wait(0)
    assert (len(ana.notices("diverted")), ben.notices("diverted"), ana.state.view["last"]) == (1, [], "e7e5")
    await hall.wait(RETURN_SECONDS)
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [60_000, 60_000]


async def test_those_who_play_in_a_room_are_led_on_when_a_note_to_it_bounces(hall):
    ana, ben = await hall.pair_at(SHARDS[0], "chess 1+0 white")
    await play(ana, ben, "e4 e5")
    await hall.from_rooms(SHARDS[0], room_notes.Knock(room=ana.state.table, jid=ana.jid))
    for _ in range(2):
        await hall.feed(f"<message from='{ana.state.room.partition('@')[2]}' to='{SHARDS[0]}' type='error'/>")
    assert (len(ana.notices("diverted")), ben.notices("diverted")) == (1, [])
    await hall.wait(RETURN_SECONDS)
    assert (await ana.looks_at(ana.state.jid)).view["clocks"] == [60_000, 60_000]


@pytest.mark.parametrize("deposed", [True, False])
async def test_a_shard_that_was_paused_in_a_commit_speaks_of_it_only_if_it_still_has_the_table(hall, deposed):
    ana, ben = await hall.pair("chess 1+0 white")
    old, shard = ana.state, hall.arbiters[owner(ana)].hall
    run, deposing = shard.database.run, update(arbiters).where(arbiters.c.jid == owner(ana)).values(holder=None)

    async def commit_and_pause(work):
        shard.database.run = run
        await run(work)
        if deposed:
            await hall.database.run(lambda db: db.execute(deposing))
        shard.lease._renewed -= LEASE_SECONDS

    shard.database.run = lambda work: asyncio.ensure_future(commit_and_pause(work))
    hall.receive(act(ana, old.jid, "e4"))
    for _ in ("the move", "the commit that follows"):
        await shard.journal.flush()
    assert await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(actions))) == 1
    assert ben.state.seq == old.seq + (not deposed)


async def test_a_query_that_wakes_a_paused_shard_is_refused_and_not_left_unanswered(hall):
    ana, _ = await hall.pair()
    old = ana.state
    await hall.freeze(paused := owner(ana))
    hall.thaw(paused)
    hall.arbiters[paused].hall.lease._renewed -= LEASE_SECONDS
    with pytest.raises(Refusal, match="cannot store"):
        await ana.looks_at(old.jid)


async def test_a_logout_while_a_table_is_between_two_shards_is_not_lost(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4")
    await hall.note(login_notes.SnapshotEnd(), LOGIN)
    dead = owner(ana)
    hall.frozen[dead] = hall.arbiters.pop(dead)
    await ben.log("logout")
    hall.thaw(dead)
    await hall.freeze(dead)
    assert (owner(ana), len(ana.notices("gone"))) == (other(dead), 1)


async def test_a_correspondence_board_is_shown_at_the_start_and_not_again_when_its_table_moves(hall):
    ana, ben = await hall.pair("chess 3 days white")
    await hall.wait(1)
    told = ana.bodies, ben.bodies
    await hall.freeze(dead := owner(ana))
    assert ["♜" in bodies[-1] for bodies in told] == [True, True]
    assert (owner(ana), ana.bodies, ben.bodies) == (other(dead), *told)


async def test_someone_who_types_to_a_dead_shard_is_written_to_from_a_living_address(hall):
    ana, _ = await hall.pair("chess 3 days white")
    await ana.says("e4", to=ana.state.jid)
    await hall.wait(1)
    await hall.freeze(dead := owner(ana))
    [notice] = [stanza for stanza in ana.stanzas if stanza.find("{*}notice[@kind='diverted']") is not None]
    assert dead not in notice.get("from")


async def test_the_bounce_of_words_that_the_lobby_passed_on_reaches_their_shard(hall):
    ana, ben = await hall.pair("chess 3 days white")
    await ana.says("e4")
    lost = ben.stanzas[-1]
    await hall.feed(f"<message type='error' id='{lost.get('id')}' from='{ben.jid}' to='{DESK}'/>")
    assert (lost.get("from"), ben.stanzas[-1].get("to"), "e4" in ben.read) == (DESK, ben.bare, True)
