"""A reader of finished games gets each exactly once, whatever dies and whoever commits first."""

import asyncio
import threading
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import event, func, insert, select, update

from components.runtime.db import finished_games, schema
from components.runtime.db.database import Database, connect
from games.poker import Poker
from tests.arbiter.card_room import PAUSE, play_hand, seated
from tests.arbiter.cluster.troupe import SHARDS, act, troupe
from tests.arbiter.stage import ADMIN, ARBITER, play, staged

PATIENCE = 30


@pytest.fixture
async def hall(database_url):
    async with staged(database_url) as stage:
        yield stage


@pytest.fixture
async def cluster(database_url):
    async with troupe(database_url) as stage:
        yield stage


async def take(database, reader="test", limit=100):
    return await database.run(partial(finished_games.take, reader=reader, limit=limit))


async def taken_tables(database, reader="test", limit=100):
    return [game.table for game in await take(database, reader, limit)]


async def resigned(pair):
    """Has the first of a new pair resign, and returns their table."""
    white, black = await pair
    await play(white, black, "e4 e5")
    await white.says("resign")
    return white.state.table


async def stored(hall, query):
    return await hall.database.run(lambda db: db.scalars(query).all())


async def test_each_reader_gets_each_game_once_in_batches_of_its_limit(hall):
    played = [await resigned(hall.pair()) for _ in range(3)]
    for reader in ("first", "second"):
        assert [await taken_tables(hall.database, reader, limit=2) for _ in range(3)] == [played[:2], played[2:], []]


async def test_a_game_comes_with_its_number_its_time_and_its_tables_parent(hall):
    table = await resigned(hall.pair())
    await hall.database.run(lambda db: db.execute(update(schema.tables).values(parent="spring-open")))
    [ended_at] = await stored(hall, select(schema.games.c.ended_at))
    assert await take(hall.database) == [finished_games.FinishedGame(table, 1, ended_at, "spring-open")]


async def test_hands_of_poker_and_aborted_games_are_finished_games_and_a_game_in_play_is_none(hall):
    ana, _ = await hall.pair()
    assert await take(hall.database) == []
    await ana.says("abort")
    people = await seated(hall, "poker 2max", "cat dan")
    await play_hand(people)
    await hall.wait(PAUSE)
    chess, poker = ana.state.table, people[0].state.table
    await (await hall.person(ADMIN)).says(f"abort table {poker}")
    assert [(game.table, game.number) for game in await take(hall.database)] == [(chess, 1), (poker, 1), (poker, 2)]


@pytest.mark.parametrize("committed", [True, False], ids=["after the commit", "before the commit"])
async def test_a_game_is_read_once_though_the_arbiter_is_killed_as_it_ends(hall, monkeypatch, committed):
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4")
    run, reached = hall.database.run, asyncio.Event()

    def run_and_die(work):
        """The arbiter never learns how its commit went, and so says nothing."""
        run(work if committed else lambda db: None).add_done_callback(lambda _: reached.set())
        return asyncio.Future()

    with monkeypatch.context() as dying:
        dying.setattr(hall.database, "run", run_and_die)
        mate = asyncio.create_task(ben.says("Qh4", id="mate"))
        await reached.wait()
        mate.cancel()
    assert ben.state.status == "playing"

    await hall.crash()
    before_the_repeat = await taken_tables(hall.database)
    await ben.says("Qh4", id="mate")
    await hall.crash()
    once = [ben.state.table]
    assert (before_the_repeat, await taken_tables(hall.database)) == ((once, []) if committed else ([], once))


async def test_a_reader_that_fails_in_a_batch_keeps_none_of_its_writes_and_gets_the_batch_again(hall):
    played = [await resigned(hall.pair()) for _ in range(3)]

    def note_down(db, fails_at=None):
        for game in finished_games.take(db, "test", limit=2):
            if game.table == fails_at:
                raise ConnectionError
            db.execute(insert(schema.sessions).values(jid=game.table))

    with pytest.raises(ConnectionError):
        await hall.database.run(partial(note_down, fails_at=played[1]))
    assert await stored(hall, select(schema.sessions)) == []
    for _ in range(3):
        await hall.database.run(note_down)
    assert sorted(await stored(hall, select(schema.sessions))) == sorted(played)


async def test_the_arbiter_can_be_a_reader_in_its_own_commits(hall):
    table = await resigned(hall.pair())
    read = partial(finished_games.take, reader="test", limit=100)
    assert [game.table for game in await hall.hall.journal.perform(read)] == [table]
    await hall.crash()
    assert await hall.hall.journal.perform(read) == []


@pytest.mark.parametrize("has_read", [False, True], ids=["new reader", "known reader"])
async def test_two_processes_with_one_name_never_get_the_same_game(hall, database_url, has_read):
    if has_read:
        await resigned(hall.pair())
        await take(hall.database)
    played = [await resigned(hall.pair()) for _ in range(3)]
    both_have_looked = threading.Barrier(2, timeout=PATIENCE)

    def take_in_step(db):
        """Neither writes until both have seen the same unread games."""
        writes = []

        @event.listens_for(db, "before_execute")
        def wait_for_the_other(connection, statement, *_):
            if statement.is_dml and not writes:
                writes.append(both_have_looked.wait())

        return [game.table for game in finished_games.take(db, "test", limit=2)]

    with closing(Database(database_url)) as one, closing(Database(database_url)) as other:
        batches = await asyncio.gather(one.run(take_in_step), other.run(take_in_step))
    assert sorted(batches, key=len) == [played[2:], played[:2]]


async def test_a_reader_with_nothing_to_read_writes_nothing(hall):
    await resigned(hall.pair())
    await take(hall.database)
    statements = []

    def watched_take(db):
        event.listen(db, "before_execute", note := lambda connection, statement, *_: statements.append(statement))
        finished_games.take(db, "test", limit=100)
        event.remove(db, "before_execute", note)

    await hall.database.run(watched_take)
    assert {statement.is_dml for statement in statements} == {False}


async def test_the_games_of_several_arbiters_come_in_the_order_in_which_they_ended(cluster):
    played = [await resigned(cluster.pair_at(SHARDS[number])) for number in (1, 0, 0, 1, 0)]
    assert [await taken_tables(cluster.database, limit=2) for _ in range(4)] == [
        played[:2],
        played[2:4],
        played[4:],
        [],
    ]


async def test_no_game_is_skipped_though_a_clock_was_set_back(hall):
    played = [await resigned(hall.pair()) for _ in range(3)]
    log = schema.finished_games
    await hall.database.run(lambda db: db.execute(update(log).values(ended_at=-log.c.serial)))
    assert [await taken_tables(hall.database, limit=2) for _ in range(2)] == [played[:2], played[2:]]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)  # SQLite has one writer at a time.
async def test_a_game_that_is_written_first_and_committed_last_is_not_skipped(cluster, database_url, monkeypatch):
    slow, _ = await cluster.pair_at(SHARDS[0])
    quick, _ = await cluster.pair_at(SHARDS[1], names=("cat", "dan"))
    add, written = finished_games.add, threading.Event()

    def add_and_stall(db, rows):
        add(db, rows)
        if rows[0]["committer"] == SHARDS[0]:
            written.set()
            db.execute(select(func.pg_advisory_xact_lock(1, 1)))

    monkeypatch.setattr(finished_games, "add", add_and_stall)
    engine = connect(database_url)
    with engine.begin() as obstacle:
        obstacle.execute(select(func.pg_advisory_xact_lock(1, 1)))
        cluster.receive(act(slow, slow.state.jid, "abort"))
        assert await asyncio.to_thread(written.wait, PATIENCE)
        cluster.receive(act(quick, quick.state.jid, "abort"))
        async with asyncio.timeout(PATIENCE):
            while not (first := await taken_tables(cluster.database)):
                pass
    engine.dispose()
    await cluster.settle()
    assert (first, await taken_tables(cluster.database)) == ([quick.state.table], [slow.state.table])
    assert await take(cluster.database) == []


async def test_a_hand_that_ends_as_the_lobby_opens_its_table_is_numbered_by_the_lobby(cluster, monkeypatch):
    deal = Poker.deal

    def with_blinds_that_put_all_in(self, format, seats, last, random):
        if dealt := deal(self, format, seats, last, random):
            dealt.setup["blinds"] = [format.stack, format.stack]
        return dealt

    monkeypatch.setattr(Poker, "deal", with_blinds_that_put_all_in)
    await cluster.pair_at(SHARDS[0], "poker")
    assert await stored(cluster, select(schema.finished_games.c.arbiter)) == [ARBITER]
    assert await taken_tables(cluster.database) == await stored(cluster, select(schema.tables.c.id))
