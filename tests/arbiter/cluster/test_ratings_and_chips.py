"""Ratings and chips, when two shards have the same player at the same moment."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from sqlalchemy import delete, insert, select, text, update

from arbiter.cluster import wallet_locks
from arbiter.feature.personal_data import try_steps
from arbiter.hall import lifecycle
from arbiter.players.personal_data.games import GameData
from arbiter.players.profiles import read_profiles
from arbiter.store import ownership
from components.runtime.db.schema import games, holds, profiles, tables
from tests.arbiter.card_room import PAUSE, audit, booked, play_hand, seated, stack, stack_the_deck, wallet
from tests.arbiter.cluster.troupe import SHARDS, act, other, owner
from tests.arbiter.stage import DESK, play


async def test_two_rated_games_that_end_at_once_both_count_one_after_the_other(hall):
    ana, ben = await hall.pair_at(SHARDS[0], "chess 5+3 white rated")
    await play(ana, ben, "e4 e5")
    _, cat = await hall.pair_at(SHARDS[1], "chess 5+3 white rated", ("ana", "cat"))
    await ana.acts("e4")
    await cat.acts("e5")
    for loser in (ben, cat):
        hall.receive(act(loser, loser.state.jid, "resign"))
    await hall.settle()
    first, second = sorted((await ana.commands("history")).data["games"], key=lambda game: game["rating"])
    assert (first["rating"] - first["change"], second["rating"] - second["change"]) == (1500, first["rating"])
    [rating] = (await ana.commands("rating")).data["ratings"]
    assert (rating["games"], rating["rating"]) == (2, second["rating"])


async def test_chips_for_one_seat_buy_only_one_when_both_shards_are_asked_at_once(hall):
    hosts = [await hall.person(name) for name in ("ben", "cat")]
    for host, shard in zip(hosts, SHARDS, strict=True):
        hall.hall.arbiters.keeper_for = lambda _, shard=shard: shard
        await host.says("open poker 30/60")
    ana = await hall.person("ana")
    for host in hosts:
        hall.receive(act(ana, host.state.jid, "sit"))
    await hall.settle()
    assert sorted(stanza.get("type") for stanza in ana.stanzas if stanza.tag == "iq") == ["error", "result"]
    assert all(arbiter.hall.journal.failures == 0 for arbiter in hall.arbiters.values())
    assert (await ana.commands("chips")).data == {"wallet": 4000, "tables": 6000}
    assert await audit(hall) == []


async def test_those_who_seek_the_same_poker_at_once_share_a_table(hall):
    people = [await hall.person(name) for name in ("ana", "ben", "cat", "dan")]
    for person in people:
        hall.receive(act(person, DESK, "seek poker"))
    await hall.settle()
    assert len({person.state.jid for person in people}) == 1


async def test_what_is_won_at_a_shard_is_in_the_wallet_that_the_lobby_counts(hall):
    people = await seated(hall, "poker", "ana ben")
    await play_hand(people)
    await hall.wait(PAUSE)
    await play_hand(people, ana="call", ben="fold")
    for person in people:
        await person.says("rebuy")
        await person.says("stand")
    wallets = [await wallet(person) for person in people]
    assert (sum(wallets), await audit(hall)) == (20_000, [])
    assert await hall.database.run(lambda db: db.scalars(select(holds.c.jid)).all()) == []


async def test_chips_on_a_shards_table_count_against_a_top_up(hall):
    [ana] = await seated(hall, "poker 50/100", "ana")
    await hall.database.run(lambda db: db.execute(update(profiles).values(topped_up_at=0)))
    assert (await ana.commands("chips")).data == {"wallet": 0, "tables": 10_000}


async def test_a_freezeouts_fee_counts_against_a_top_up_at_a_shard(hall):
    ana = await hall.person("ana")
    id = (await ana.commands("tournament freezeout 10000 poker")).data["id"]
    await ana.commands(f"join {id}")
    assert (await ana.commands("chips", f"play@{SHARDS[0]}")).data == {"wallet": 0, "tables": 10_000}


async def test_a_seek_is_dropped_when_its_player_sits_down_at_a_shard(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("seek chess 5+3")
    await ben.says("open chess 1+0")
    await ana.commands("sit", ben.state.jid)
    assert (await ben.commands("seeks")).data["seeks"] == []


async def test_a_frozen_table_with_a_free_seat_does_not_stop_others_from_seeking_its_game(hall):
    ana, _ = await seated(hall, "poker", "ana ben")
    await hall.database.run(lambda db: db.execute(update(games).values(rules=999)))
    await hall.freeze(owner(ana))
    [cat] = await seated(hall, "poker", "cat")
    assert "frozen" not in cat.read
    assert cat.state.table != ana.state.table


async def test_chips_on_a_table_that_is_between_owners_count_against_a_top_up(hall):
    [ana] = await seated(hall, "poker 50/100", "ana")
    await hall.arbiters.pop(leaving := owner(ana)).stop()
    assert (await ana.commands("chips", f"play@{other(leaving)}")).data == {"wallet": 0, "tables": 10_000}


async def test_chips_that_leave_a_table_while_a_wallet_is_read_count_against_a_top_up(hall, monkeypatch):
    [ana] = await seated(hall, "poker 50/100", "ana")
    shard = hall.arbiters[owner(ana)].hall
    read, reads = shard.journal.read, []

    async def stand_during_the_first_read_of_the_wallet(query, **how):
        result = await read(query, **how)
        if getattr(query, "func", None) is read_profiles and not reads:
            reads.append(query)
            with shard.changes.changing(table := shard.tables.own(ana.state.table)):
                table.stand(ana.state.seat, shard.time.now())
        return result

    monkeypatch.setattr(shard.journal, "read", stand_during_the_first_read_of_the_wallet)
    assert (await ana.commands("chips", ana.state.jid)).data == {"wallet": 10_000, "tables": 0}


async def test_a_call_that_sleeps_through_a_failed_commit_stores_nothing_before_the_hall_is_loaded(hall, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 600)
    ana, lobby = await hall.person("ana"), hall.hall
    await hall.database.run(lambda db: db.execute(insert(holds).values(jid=ana.bare, arbiter=SHARDS[0])))

    async def fail_a_commit(_):
        await hall.database.run(lambda db: db.execute(delete(holds)))
        lobby.journal.do(lambda db: db.execute(insert(holds).values(jid=None)))
        await lobby.journal.flush()

    monkeypatch.setattr(wallet_locks, "asyncio", SimpleNamespace(sleep=fail_a_commit))
    hall.receive(act(ana, DESK, "open poker"))
    await asyncio.wait(hall.arbiter._tasks)
    await lobby.journal.flush()
    assert [stanza.get("type") for stanza in ana.stanzas if stanza.tag == "iq"] == ["error"]
    assert await booked(hall, "buy-in") == []


async def test_no_chip_of_a_member_moves_at_a_shard_between_the_search_for_their_traces_and_the_erasure(
    hall, monkeypatch
):
    [ben] = await seated(hall, "poker sng 3max", "ben")
    ana, browse = await hall.person("ana"), hall.database.browse
    await ana.says("chips")

    async def sit_and_stand_after(query):
        traces, shard = await browse(query), hall.arbiters[owner(ben)]
        for words in ("sit", "stand"):
            hall.receive(act(ana, ben.state.jid, words))
            await asyncio.gather(*shard._tasks)
        await shard.hall.journal.flush()
        return traces

    monkeypatch.setattr(wallet_locks, "HOLD_PAUSES", (0,))
    monkeypatch.setattr(hall.hall.database, "browse", sit_and_stand_after)
    assert "is erased" in await ana.says("erase me ana@example.net")
    assert "ana@" not in str(await booked(hall, "entry"))
    assert await audit(hall) == []


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)  # SQLite has one writer at a time.
async def test_an_erasure_and_a_shard_that_write_the_same_tables_do_not_deadlock(hall):
    ana = await hall.person("ana")
    for name in ("ben", "cat"):
        _, host = await hall.pair_at(SHARDS[0], names=("ana", name))
        await host.says("resign")
    plan = await hall.database.run(lambda db: GameData().plan_erasure(db, ana.bare, "x@erased.invalid"))
    first, second = {state.table for state in ana.states}
    shard, begun = hall.arbiters[SHARDS[0]].hall, threading.Event()
    waiting = text("SELECT count(*) FROM pg_locks WHERE NOT granted")

    def write_in_the_other_order(db):
        db.execute(update(tables).where(tables.c.id == second).values(game="chess"))
        begun.set()
        while not db.scalar(waiting):
            pass
        ownership.release(db, tables.c.id == first, 0)

    shard.journal.do(write_in_the_other_order)
    await asyncio.to_thread(begun.wait)
    hall.hall.journal.do(lambda db: try_steps(db, plan.together))
    await hall.settle()
    assert (hall.hall.journal.failures, shard.journal.failures) == (0, 0)


async def test_a_shard_shows_the_stored_rating_though_a_game_ended_while_it_read_the_one_before(hall, monkeypatch):
    ana, ben = await hall.pair_at(SHARDS[0], "chess 5+3 white rated")
    await play(ana, ben, "e4 e5")
    _, cat = await hall.pair_at(SHARDS[1], "chess 5+3 white rated", ("ana", "cat"))
    await ana.acts("e4")
    await cat.acts("e5")
    shard = hall.arbiters[SHARDS[1]].hall
    read = shard.journal.read

    async def resign_during_the_read(query, **how):
        result = await read(query, **how)
        if (table := shard.tables.own(cat.state.table)).live:
            with shard.changes.changing(table):
                table.resign(cat.state.seat, shard.time.now())
        return result

    monkeypatch.setattr(shard.journal, "read", resign_during_the_read)
    await ben.acts("resign")
    [rating] = (await ana.commands("rating", cat.state.jid)).data["ratings"]
    assert rating["games"] == 2


async def test_a_change_that_is_announced_during_a_profiles_first_read_is_not_missed(hall):
    ana, cached = await hall.person("ana"), hall.arbiters[SHARDS[0]].hall.profiles
    on_its_way = await hall.database.run(lambda db: read_profiles(db, [ana.bare]))
    await ana.says("style letters")
    cached.keep(on_its_way)
    await cached.fetch([ana.bare])
    assert cached.look(ana.bare) == "letters"


async def test_a_seek_brings_a_winner_back_to_a_shards_table_with_their_stack(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    ana, ben = await seated(hall, "poker", "ana ben")
    await play_hand([ana, ben], ana="all in", ben="all in")
    await ana.says("stand")
    await hall.freeze(owner(ben))
    await ana.says("seek poker")
    assert (ana.state.table, stack(ana), await audit(hall)) == (ben.state.table, 400, [])
