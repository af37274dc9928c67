"""Downloads in a flood, downloads that end early, and HEAD."""

import asyncio
import logging
from contextlib import asynccontextmanager

import pytest
from aiohttp import ClientPayloadError, ClientSession, TCPConnector, web
from sqlalchemy import insert, select, update

from components.runtime.db import heartbeat
from components.runtime.db.heartbeat import Beat
from components.runtime.db.schema import actions, games
from components.runtime.worker import Worker
from components.web import exports, service
from components.web.service import application
from tests.arbiter.card_room import play_hand
from tests.arbiter.stage import staged
from tests.deploy.running import eventually

HANDS = 2000


class Site:
    """A web server as `serve` runs it, and a table that has played `HANDS` hands."""

    def __init__(self, hall, table, runner, client):
        self.hall, self.runner, self.client = hall, runner, client
        self.file, self.replay = f"/games/{table}.phhs", f"/archive/games/{table}/1"

    @asynccontextmanager
    async def raw(self, *lines):
        """Sends these lines on a bare connection, and gives its reader."""
        reader, writer = await asyncio.open_connection(*self.runner.addresses[0])
        writer.write("".join(f"{line}\r\n" for line in lines).encode())
        try:
            yield reader
        finally:
            writer.transport.abort()

    async def spoil(self, number):
        """Makes a hand's log one that does not replay."""
        await self.hall.database.run(
            lambda db: db.execute(update(actions).where(actions.c.number == number).values(action="nonsense"))
        )


def repeat_first_hand(db):
    [game], [fold] = (db.execute(select(table)).mappings().all() for table in (games, actions))
    later = range(2, HANDS + 1)
    db.execute(insert(games), [{**game, "number": n, "first_seq": game["first_seq"] + 10 * n} for n in later])
    db.execute(insert(actions), [{**fold, "number": n, "seq": fold["seq"] + 10 * n} for n in later])


@pytest.fixture
def jobs(monkeypatch):
    """For each job that is given to a worker, the task that waits for it."""
    given, run = [], Worker.run

    def recorded(worker, job, **options):
        given.append(asyncio.current_task())
        return run(worker, job, **options)

    monkeypatch.setattr(Worker, "run", recorded)
    return given


@pytest.fixture
async def site(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "PAGE", 2)
    monkeypatch.setattr(service, "MOST_JOBS", 100)
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        await play_hand(people := await hall.pair("poker"))
        await hall.database.run(repeat_first_hand)
        runner = web.AppRunner(application(hall.settings, hall.database), shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        host, port = runner.addresses[0]
        async with ClientSession(f"http://{host}:{port}", connector=TCPConnector(limit=0)) as client:
            yield Site(hall, people[0].state.table, runner, client)
        await runner.cleanup()


async def test_a_hundred_downloads_leave_health_and_replays_answered_and_one_more_is_refused(site, monkeypatch):
    monkeypatch.setattr(heartbeat, "read", lambda db: dict.fromkeys(site.hall.settings.components, Beat(None)))
    downloads = await asyncio.gather(*(site.client.get(site.file) for _ in range(100)))
    health, replay, refused = [await site.client.get(path) for path in ("/healthz", site.replay, site.file)]
    assert {(one.status, one.content.is_eof()) for one in downloads} == {(200, False)}
    assert (health.status, replay.status, refused.status, refused.headers["Retry-After"]) == (200, 200, 503, "5")


async def test_a_download_does_not_use_the_thread_that_health_reads_in(site, monkeypatch):
    monkeypatch.setattr(site.hall.database, "_transact", None)
    assert await (await site.client.get(site.file)).content.readline() == b"[1]\n"
    monkeypatch.undo()


@pytest.mark.parametrize("reads", [False, True])
async def test_a_client_that_gives_up_stops_the_work_and_nothing_is_logged(site, jobs, caplog, reads):
    async with site.raw(f"GET {site.file} HTTP/1.1", "Host: hall", "") as reader:
        await asyncio.to_thread(eventually, lambda: jobs)
        if reads:
            await reader.readuntil(b"[1]\n")
    await asyncio.wait(jobs[:1])
    assert len(jobs) < HANDS / exports.PAGE / 2
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_a_fault_in_mid_download_aborts_the_connection(site, caplog):
    await site.spoil(5)
    response = await site.client.get(site.file)
    assert response.status == 200
    with pytest.raises(ClientPayloadError):
        await response.read()
    assert "A download was cut short" in caplog.text
    async with site.raw(f"GET {site.file} HTTP/1.0", "") as reader:  # Here only the connection's end ends a file.
        with pytest.raises(ConnectionResetError):
            await reader.read()


async def test_a_fault_on_the_first_page_is_an_error_status(site):
    await site.spoil(1)
    assert (await site.client.get(site.file)).status == 500


async def test_head_sends_no_body_and_renders_nothing(site, jobs):
    for path in (site.file, "/players/ana@example.net.phhs", site.replay):
        async with site.raw(f"HEAD {path} HTTP/1.1", "Host: hall", "Connection: close", "") as reader:
            head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        assert (head.split()[1], body, jobs) == (b"200", b"", [])
