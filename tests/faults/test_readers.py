"""kill -9 of the arbiter and of a reader of finished games: each game is still read exactly once."""

import asyncio
import signal
import sys
from pathlib import Path

import pytest
from sqlalchemy import select

from components.runtime.db.schema import games
from migrations import upgrade
from tests.faults.evening import laboratory
from tests.faults.reader import BATCH, seen
from tests.lab.hall import COMPONENTS
from tests.lab.process import PATIENCE
from tests.lab.tables import start

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

ROOT = Path(__file__).parents[2]


@pytest.fixture
async def lab(tmp_path, database_url):
    upgrade(database_url)
    async with laboratory(tmp_path, database_url) as lab:
        with lab.reading() as connection, connection.begin():
            seen.create(connection)
        await lab.open(*COMPONENTS)
        yield lab


async def read(lab, *fatal):
    """Runs the reader to its end, and returns its exit status."""
    command = sys.executable, "-m", "tests.faults.reader", lab.database, *map(str, fatal)
    return await (await asyncio.create_subprocess_exec(*command, cwd=ROOT)).wait()


def copied(lab):
    with lab.reading() as connection:
        return sorted(connection.scalars(select(seen)))


async def finish_a_game_and_kill_the_arbiter(lab):
    """Kills it as soon as the game's end can be seen in the database, and returns the table."""
    ana, ben = await lab.person("ana"), await lab.person("ben")
    table = (await start(ana, ben, "chess 5+0 white")).table
    ana.says("abort")
    with lab.reading() as connection:
        async with asyncio.timeout(PATIENCE):
            while not connection.scalar(select(games.c.ended_at).where(games.c.table_id == table)):  # noqa: ASYNC110
                await asyncio.sleep(0)
    await lab.restart("arbiter")
    return table


async def test_each_game_is_read_once_though_the_arbiter_and_the_reader_are_killed(lab):
    played = [await finish_a_game_and_kill_the_arbiter(lab) for _ in range(BATCH + 1)]
    assert await read(lab, BATCH + 1) == -signal.SIGKILL
    assert copied(lab) == sorted(played[:BATCH])

    played.append(await finish_a_game_and_kill_the_arbiter(lab))
    assert await asyncio.gather(read(lab), read(lab)) == [0, 0]
    assert copied(lab) == sorted(played)
