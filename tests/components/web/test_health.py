"""`/healthz` and `/metrics`, from heartbeats on each kind of database."""

import asyncio
from contextlib import closing

import pytest
from aiohttp.test_utils import TestClient, TestServer
from sqlalchemy import text

import migrations
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.db.heartbeat import Beat, Heartbeat, read
from components.web.service import application


@pytest.fixture
def database(database_url):
    migrations.upgrade(database_url)
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture
async def web(database):
    async with TestClient(TestServer(application(Settings(domain="a.test", xmpp={"secret": "s"}), database))) as web:
        yield web


async def health(web):
    page = await web.get("/healthz")
    return page.status, dict(line.partition(": ")[::2] for line in (await page.text()).splitlines())


async def test_a_component_is_silent_then_well_and_then_says_that_it_has_stopped(web, database, database_url):
    heart = Heartbeat("rooms", lambda: Beat(None))
    beating = asyncio.create_task(heart.run(database_url))
    status, troubles = await health(web)
    assert (status, list(troubles)) == (503, ["login", "arbiter", "rooms"])
    heart.hurry()
    while not await database.run(read):
        assert not beating.done()
    assert list((await health(web))[1]) == ["login", "arbiter"]
    beating.cancel()
    await asyncio.wait([beating])
    assert (await health(web))[1]["rooms"] == "stopped"

    for shift in (-60, 120):  # A beat from the future, after the clock is set back, is no sign of life either.
        await database.run(lambda c, shift=shift: c.execute(text(f"UPDATE heartbeats SET beat_at = beat_at + {shift}")))
        assert (await health(web))[1]["rooms"].startswith("silent")


async def test_a_database_that_fails_is_named_and_the_metrics_still_answer(web, database):
    await database.run(lambda connection: connection.execute(text("DROP TABLE heartbeats")))
    status, troubles = await health(web)
    assert (status, troubles["database"]) == (503, "does not answer")
    assert 'tablehall_up{component="database"} 0.0' in await (await web.get("/metrics")).text()
