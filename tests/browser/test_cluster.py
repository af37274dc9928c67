"""A browser at a hall with two shards, one of which is killed."""

import contextlib

import pytest

from tests.browser.lab import WebLab, opponent_from_afar
from tests.browser.loop import async_fixture
from tests.lab.hall import COMPONENTS, rooms_of
from tests.lab.shards import shard_of

pytestmark = pytest.mark.slow


@async_fixture
async def lab(postgres, tmp_path):
    with postgres.database() as url, contextlib.closing(WebLab(tmp_path, database=url, shards=2)) as lab, lab.visit():
        lab.migrate()
        await lab.open(*COMPONENTS, "web")
        yield lab


@pytest.fixture
def site(lab):
    return lab.site


async def test_a_player_in_a_browser_plays_and_talks_on_when_the_shard_and_its_rooms_are_killed(lab, ana):
    ben = await opponent_from_afar(lab, ana)

    for part in (dead := shard_of(ben.state)), rooms_of(dead):
        lab.kill(part)
    await ana.drags("g2", "g4")
    await ben.sees(lambda state: state.view["last"] == "g2g4" and shard_of(state) != dead)
    await ana.says("Still there?")
    await ben.hears("Still there?")
    ben.says("Qh4#")
    await ana.has_moves("f3 e5 g4 Qh4#")
