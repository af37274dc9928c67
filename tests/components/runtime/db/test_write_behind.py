"""Rows written behind, on both databases."""

import asyncio
import random
import threading
from contextlib import closing

import pytest
from sqlalchemy import event, select, text

import migrations
from components.runtime.db import write_behind
from components.runtime.db.database import Database
from components.runtime.db.schema import members, occupants, sessions
from components.runtime.db.write_behind import WriteBehind


@pytest.fixture
def database(database_url):
    migrations.upgrade(database_url)
    with closing(Database(database_url)) as opened:
        yield opened


async def rows(database, table):
    return sorted(map(tuple, await database.run(lambda connection: connection.execute(select(table)).all())))


async def test_the_last_change_to_each_row_wins(database):
    backlog = WriteBehind(database)
    for room in "abc":
        backlog.put(occupants, service="rooms", room=room, jid="ana", nick="one")
    await backlog.flush()
    backlog.delete(occupants, service="rooms", room="a", jid="ana")
    backlog.delete(occupants, service="rooms", room="b", jid="ana")
    backlog.put(occupants, service="rooms", room="b", jid="ana", nick="two")
    await backlog.flush()
    assert await rows(database, occupants) == [("rooms", "b", "ana", "two"), ("rooms", "c", "ana", "one")]


async def test_fixed_and_unnamed_columns_keep_their_values(database):
    backlog = WriteBehind(database, fixed={"joined_at"})
    backlog.put(members, jid="ana", joined_at=1, seen_at=1, client={"os": "Linux"})
    backlog.put(members, jid="ana", joined_at=1, seen_at=2)
    await backlog.flush()
    backlog.put(members, jid="ana", joined_at=3, seen_at=3)
    await backlog.flush()
    assert await rows(database, members) == [("ana", 1, 3, {"os": "Linux"}, None)]


async def test_a_failed_transaction_loses_nothing(database, caplog):
    backlog = WriteBehind(database)
    await database.run(lambda connection: connection.execute(text("ALTER TABLE sessions RENAME TO away")))
    backlog.put(sessions, jid="ana")
    await backlog.flush()
    await backlog.flush()
    await database.run(lambda connection: connection.execute(text("ALTER TABLE away RENAME TO sessions")))
    await backlog.flush()
    assert await rows(database, sessions) == [("ana",)]
    assert caplog.text.count("Cannot write to the database") == 1


async def test_a_row_that_postgresql_cannot_hold_keeps_no_other_from_being_stored(postgres, caplog):
    too_long = random.Random(0).randbytes(1535).hex()  # An index takes keys of up to about 2,700 bytes.
    with postgres.database() as url:
        migrations.upgrade(url)
        with closing(Database(url)) as database:
            backlog = WriteBehind(database)
            for jid in ("ana", too_long, "ben", "cat", "\0", "dan"):
                backlog.put(sessions, jid=jid)
            await backlog.flush()
            assert await rows(database, sessions) == [("ana",), ("ben",), ("cat",), ("dan",)]
    assert (backlog.waiting_rows, caplog.text.count("cannot hold a row")) == (0, 1)


async def test_a_change_during_a_write_is_written_by_the_next(database):
    backlog = WriteBehind(database)
    backlog.put(occupants, service="rooms", room="a", jid="ana", nick="one")
    asyncio.get_running_loop().call_soon(
        lambda: backlog.put(occupants, service="rooms", room="a", jid="ana", nick="two")
    )
    await backlog.flush()
    await backlog.flush()
    assert await rows(database, occupants) == [("rooms", "a", "ana", "two")]


async def test_what_is_said_about_a_row_waits_until_it_is_stored(database):
    backlog, said = WriteBehind(database), []
    backlog.when_stored(lambda: said.append("before"))
    backlog.put(sessions, jid="ana")
    backlog.when_stored(lambda: said.append("after"))
    assert said == ["before"]
    await backlog.flush()
    assert said == ["before", "after"]


async def test_rows_share_transactions_and_the_queue_is_bounded(database, monkeypatch):
    monkeypatch.setattr(write_behind, "BATCH_ROWS", 10)
    monkeypatch.setattr(write_behind, "MOST_ROWS", 30)
    backlog, commits = WriteBehind(database), []
    event.listen(await database.run(lambda connection: connection), "commit", commits.append)
    for number in range(40):
        backlog.put(sessions, jid=str(number))
    await backlog.flush()
    assert len(commits) == 3
    assert len(await rows(database, sessions)) == 30


async def test_a_database_that_hangs_holds_nothing_back(database, monkeypatch):
    monkeypatch.setattr(write_behind, "HUNG_SECONDS", 0)
    backlog, said, back = WriteBehind(database), [], threading.Event()
    database.run(lambda _: back.wait(20))
    backlog.put(sessions, jid="ana")
    backlog.when_stored(lambda: said.append("after"))
    await backlog.flush()
    assert (said, backlog.waiting_rows) == (["after"], 1)
    back.set()
