"""Two processes under one name, and halls that gain or lose their shards."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import update

from arbiter.hall import lifecycle
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.db.database import Database
from components.runtime.db.schema import arbiters
from tablehall import Refusal
from tests.arbiter.cluster.troupe import SHARDS, owner, troupe
from tests.arbiter.stage import ARBITER, Person, Stage, play, staged


async def test_a_second_process_stands_by_and_the_first_stops_when_it_has_lost_the_lease(database_url, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    async with staged(database_url) as first:
        ana, ben = await first.pair()
        await play(ana, ben, "e4")
        with closing(Database(database_url)) as database:
            second = Stage(database, limits=False)
            first.hall.journal.renew()
            await first.settle()
            standby = asyncio.create_task(second.start())
            await asyncio.sleep(0)
            await database.run(lambda db: None)
            assert not second.hall.journal.is_loaded
            await database.run(lambda db: db.execute(update(arbiters).values(held_at=0)))
            await standby
            with pytest.raises(Refusal, match="cannot store"):
                await ben.acts("h5")
            assert "another process has taken over" in str(first.arbiter._failures.get_nowait())
            assert "1... e5" in await Person(second, ben.jid).says("e5")
            await second.arbiter.stop()


async def test_games_go_on_when_a_hall_gets_shards_and_when_it_gives_them_up(database_url):
    async with staged(database_url) as alone:
        ana, ben = await alone.pair("chess 1+0 white")
        await play(ana, ben, "e4 e5")
        await alone.wait(10)
    async with troupe(database_url) as cluster:
        ana.stage = ben.stage = cluster
        await cluster.wait(0)
        assert (owner(ana) in SHARDS, ana.state.view["clocks"]) == (True, [50_000, 60_000])
        await play(ana, ben, "d4")
        await cluster.wait(20)
    async with staged(database_url) as alone:
        ana.stage = ben.stage = alone
        await alone.arbiter.hall.failover.look()
        await alone.settle()
        assert (owner(ana), ana.state.view["clocks"]) == (ARBITER, [50_000, 40_000 + 1000 * RETURN_SECONDS])


async def test_what_happens_after_the_lease_is_given_up_is_neither_stored_nor_told_nor_an_error(database_url, caplog):
    async with staged(database_url) as hall:
        ana, ben = await hall.pair()
        await play(ana, ben, "e4 e5")
        await hall.arbiter.stop()
        await ana.log("logout")
        assert ben.notices("gone") == []
        assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
