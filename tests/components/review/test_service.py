"""The review process's queue: what it takes, in which order, and what a crash or a failure leaves."""

import asyncio
from contextlib import suppress

import pytest

from components.review import service
from components.review.analysis import NoEngine
from components.review.sweep import RETRY_ENGINE_SECONDS, sweep
from components.runtime import review_requests
from components.runtime.config.own import Review
from components.runtime.db import reviews
from components.runtime.review_requests import ask, look
from tablehall import Failure
from tests.arbiter.stage import play, staged
from tests.reviewing import Reviewing

RATED = "chess 5+3 white rated"


@pytest.fixture
async def desk(database_url, monkeypatch):
    async with staged(database_url) as hall:
        yield Reviewing(hall, monkeypatch)


async def test_only_finished_rated_games_are_reviewed_unasked_and_each_once(desk):
    _, rated = await desk.finish(RATED)
    _, casual = await desk.finish("chess 5+3 white casual", ("cat", "dan"))
    await (await desk.hall.pair(RATED, ("eve", "fay")))[0].says("abort")
    await play(*await desk.hall.pair(RATED, ("gus", "hal")), "e4 e5")
    for _ in range(2):
        await desk.run(sweep)
        await desk.drain()
    assert desk.analysed == [rated.table]
    assert [(await desk.run(look, key)).state for key in (rated, casual)] == ["done", "unasked"]


async def test_a_game_between_bots_is_not_reviewed_unasked_and_nor_is_an_old_one(desk, monkeypatch):
    for name in "eve", "fay":
        await (await desk.hall.person(name)).says("declare bot")
    await desk.finish(RATED, ("eve", "fay"))
    _, mixed = await desk.finish(RATED, ("ana", "fay"))
    await desk.run(sweep)
    await desk.finish(RATED, ("cat", "dan"))
    monkeypatch.setattr("components.review.sweep.OLDEST_SECONDS", -3600)
    assert await desk.run(sweep)
    assert await desk.statuses() == {mixed.table: "waiting"}


async def test_the_log_is_followed_only_while_the_settings_want_it(desk, monkeypatch):
    async def follow():
        swept, following = [], asyncio.create_task(desk.reviewer.follow_log())
        monkeypatch.setattr(service, "sweep", swept.append)
        for _ in range(3):
            await desk.statuses()
        following.cancel()
        await desk.statuses()
        return bool(swept)

    monkeypatch.setattr(service, "SWEEP_SECONDS", 0)
    assert await follow()
    desk.hall.settings.take_up(desk.hall.settings.model_copy(update={"review": Review(rated_games=False)}))
    assert not await follow()
    _, key = await desk.finish(RATED)
    await desk.run(ask, key, "chat")
    await desk.drain()
    assert desk.analysed == [key.table]


async def test_requests_come_first_and_a_full_queue_loses_no_game_of_the_log(desk, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WAITING", 1)
    first, second, third = [(await desk.finish(RATED, (f"w{n}", f"b{n}")))[1] for n in range(3)]
    assert [await desk.run(sweep) for _ in range(2)] == [True, False]
    assert [(await desk.run(ask, key, "web")).state for key in (third, second)] == ["waiting", "unasked"]
    await desk.drain()
    while await desk.run(sweep):
        await desk.drain()
    assert desk.analysed == [third.table, first.table, second.table]


async def test_a_stored_review_never_changes(desk):
    _, key = await desk.finish()
    await desk.run(ask, key, "chat")
    await desk.drain()
    await desk.run(reviews.enqueue, key, "web")
    await desk.run(reviews.lack_engine, key, "No engine.")
    await desk.run(reviews.store, key, {"steps": 0})
    assert (await desk.run(look, key)).review == {"steps": 4}


@pytest.mark.parametrize(("crashes", "state"), [(2, "done"), (3, "failed")])
async def test_a_game_in_hand_at_a_crash_is_tried_again_but_not_for_ever(desk, crashes, state):
    _, key = await desk.finish()
    await desk.run(ask, key, "chat")
    for _ in range(crashes):
        assert await desk.run(lambda db: reviews.claim(db, only_requests=False))
    await desk.drain()
    assert (await desk.run(look, key)).state == state


async def test_a_failing_game_holds_up_no_other_and_can_be_asked_for_after_a_day(desk):
    _, key = await desk.finish()
    desk.fault = Failure("the engine died")
    for _ in range(2):
        await desk.run(ask, key, "chat")
        await desk.drain()
    assert (len(desk.analysed), await desk.statuses()) == (3, {key.table: "failed"})
    desk.fault = None
    await desk.age(review_requests.FAILURE_SECONDS)
    await desk.run(ask, key, "chat")
    await desk.drain()
    assert await desk.statuses() == {key.table: "done"}


async def test_without_an_engine_the_log_waits_until_there_is_one(desk):
    for number in range(2):
        await desk.finish(RATED, (f"w{number}", f"b{number}"))
    desk.fault = NoEngine("Install it.")
    await desk.run(sweep)
    await desk.drain()
    assert sorted((await desk.statuses()).values()) == ["no-engine", "waiting"]
    desk.fault = None
    desk.restart()
    await desk.age(RETRY_ENGINE_SECONDS + 1)
    await desk.run(sweep)
    await desk.drain()
    assert list((await desk.statuses()).values()) == ["done", "done"]


@pytest.mark.parametrize("cause", ["a request", "a stop"])
async def test_a_review_that_is_cut_short_keeps_its_attempts(desk, monkeypatch, cause):
    monkeypatch.setattr(service, "GIVE_WAY_SECONDS", 0.01)
    (_, key), began = await desk.finish(RATED), asyncio.Event()
    desk.analyse = lambda *_: began.set() or asyncio.Future()
    await desk.run(sweep)
    attempt = asyncio.create_task(desk.reviewer.review_next())
    await began.wait()
    if cause == "a request":
        await desk.run(ask, (await desk.finish(names=("cat", "dan")))[1], "chat")
    else:
        attempt.cancel()
    with suppress(asyncio.CancelledError):
        await attempt
    row = await desk.run(reviews.read, key)
    assert (row.status, row.attempts) == ("waiting", 0)
