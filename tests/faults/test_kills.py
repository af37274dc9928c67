"""kill -9 of each part in the middle of an evening's play. `evening` checks the log, the clocks and the ledger."""

import asyncio

import pytest

from migrations import upgrade
from tests.faults.evening import evening, laboratory
from tests.lab.hall import COMPONENTS
from tests.lab.person import FAR, HALL

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

LONGER_THAN_A_CLOCK = 20


@pytest.fixture
async def lab(tmp_path, database_url):
    upgrade(database_url)
    async with laboratory(tmp_path, database_url) as lab:
        yield lab


async def log_in_again(play, domain):
    for person in play.people:
        if person.bare.endswith(f"@{domain}"):
            await person.connect()


async def test_play_never_stops_for_a_part_that_keeps_no_table(lab):
    await lab.open(*COMPONENTS, "web", "house")
    async with evening(lab, lab.database) as play:
        for part in "login", "rooms", "web", "house":
            lab.kill(part)
            await play.goes_on()
            await lab.start(part)


@pytest.mark.parametrize("part", ["arbiter", HALL])
async def test_nobody_loses_on_time_while_the_hall_is_dead(lab, part):
    async with evening(lab, lab.database) as play:
        lab.kill(part)
        await asyncio.sleep(LONGER_THAN_A_CLOCK)
        await lab.start(part)
        await log_in_again(play, part)


async def test_the_players_own_server_dies(lab):
    """The hall is up, so their clocks run on. They have the time to spare."""
    async with evening(lab, lab.database, "chess 5+0") as play:
        lab.kill(FAR)
        await play.goes_on(play.tables[:1])
        await lab.start(FAR)
        await log_in_again(play, FAR)
