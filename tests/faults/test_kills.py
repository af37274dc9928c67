"""kill -9 of each part in the middle of an evening's play. `evening` checks the log, the clocks and the ledger."""

import asyncio
from contextlib import nullcontext

import pytest

from migrations import upgrade
from tests.faults.evening import evening, laboratory
from tests.faults.swiss_night import SwissNight
from tests.lab.hall import COMPONENTS
from tests.lab.person import FAR, HALL
from tests.lab.tables import start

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


@pytest.mark.parametrize("fault", ["kill", "pause"])
async def test_no_flag_falls_in_a_room_before_its_loss_is_noticed(lab, fault):
    await lab.open(*COMPONENTS)
    ana, ben = await lab.person("ana"), await lab.person("ben", FAR)
    await start(ana, ben, "chess 0d3 white")
    await ana.joins(ana.state.room)
    ana.says("e4", to=ana.state.room)
    await ben.acts("e5", await ben.sees(my_turn=True))
    await ana.sees(lambda state: state.view["last"] == "e7e5")
    with lab.paused("rooms") if fault == "pause" else nullcontext(lab.kill("rooms")):
        await ana.hears("room is away")
        ana.says("Nf3")
        state = await ben.sees(lambda state: state.view["last"] == "g1f3" or state.status == "finished")
    assert state.status == "playing"


async def test_the_players_own_server_dies(lab):
    """The hall is up, so their clocks run on. They have the time to spare."""
    async with evening(lab, lab.database, "chess 5+0") as play:
        lab.kill(FAR)
        await play.goes_on(play.tables[:1])
        await lab.start(FAR)
        await log_in_again(play, FAR)


async def test_a_swiss_loses_no_round_and_repeats_no_game(lab, tmp_path):
    """The arbiter is killed while it pairs a round, in the middle of one, and as the last game ends."""
    await lab.open(*COMPONENTS)
    night = await SwissNight.start(lab)
    await lab.restart("arbiter")
    await night.finish(*await night.games_of(1))
    first, second = await night.games_of(2)
    await night.finish(first)
    await lab.restart("arbiter")
    await night.finish(second)
    await night.finish(*await night.games_of(3))
    await lab.restart("arbiter")
    await night.check(tmp_path)
