"""kill -9 of the arbiter in the middle of a freezeout."""

import pytest

from migrations import upgrade
from tests.faults.evening import laboratory
from tests.faults.poker_night import poker_night
from tests.lab.hall import COMPONENTS

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


async def test_a_freezeout_outlives_its_arbiter_and_pays_out_every_fee(tmp_path, database_url):
    upgrade(database_url)
    async with laboratory(tmp_path, database_url) as lab:
        await lab.open(*COMPONENTS)
        async with poker_night(lab) as owner:
            lab.kill(owner)
            await lab.start(owner)
