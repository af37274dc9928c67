"""Reviews over HTTP, of games that an arbiter has stored."""

import pytest
from aiohttp.test_utils import TestClient, TestServer

from components.runtime.db import reviews as queue
from components.runtime.rate_limits import Rate
from components.web import reviews
from components.web.service import application
from tests.arbiter.stage import staged
from tests.reviewing import Reviewing


@pytest.fixture
async def site(database_url, monkeypatch):
    async with (
        staged(database_url, limits=True) as hall,
        TestClient(TestServer(application(hall.settings, hall.database))) as web,
    ):
        yield Reviewing(hall, monkeypatch), web


async def test_only_a_post_asks_for_a_review_and_a_get_follows_it(site):
    desk, web = site
    path = f"/archive/reviews/{(await desk.finish())[1].table}/0"
    states = [(await (await ask(path)).json())["state"] for ask in (web.get, web.get, web.post, web.get)]
    assert states == ["unasked", "unasked", "waiting", "waiting"]
    assert [(await web.get(path + part)).status for part in (".pgn", "/lines")] == [404, 404]
    await desk.drain()
    found = await (await web.get(path)).json()
    assert (found["state"], found["number"], found["review"]) == ("done", 1, {"steps": 4})
    assert (await web.get(f"{path}.phh")).status == 404
    await desk.beat(ahead=1)
    assert 'tablehall_stored_reviews{component="review"} 1' in await (await web.get("/metrics")).text()


async def test_a_game_in_play_has_no_review_and_cannot_be_queued(site):
    desk, web = site
    ana, _ = await desk.hall.pair()
    await desk.beat()
    for path in (f"{ana.state.table}/0", f"{ana.state.table}/1", "nosuch/1"):
        assert (await web.post(f"/archive/reviews/{path}")).status == 404
    assert await desk.statuses() == {}


async def test_the_want_of_a_process_is_told_in_the_readers_language(site):
    desk, web = site
    ana, ben = await desk.hall.pair()
    await ana.says("e4")
    await ben.says("e5")
    await ana.says("resign")
    found = await (await web.post(f"/archive/reviews/{ana.state.table}/1?lang=de")).json()
    assert (found["state"], "Halle" in found["text"]) == ("no-process", True)


@pytest.mark.parametrize("limit", [(queue, "MOST_WAITING", 1), (reviews, "REQUESTS", Rate("few", 1, 600, "reviews"))])
async def test_new_requests_are_limited(site, monkeypatch, limit):
    monkeypatch.setattr(*limit)
    desk, web = site
    (_, first), (_, second) = await desk.finish(), await desk.finish(names=("cat", "dan"))
    answers = [await web.post(f"/archive/reviews/{key.table}/1") for key in (first, first, second)]
    assert [answer.status for answer in answers] == [200, 200, 429]
