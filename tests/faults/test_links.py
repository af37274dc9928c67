"""The XMPP server hangs, or a component's link to it dies without a word, in the middle of play."""

import asyncio
from contextlib import closing

import pytest

from tests.faults.evening import evening
from tests.faults.relay import relay_to
from tests.lab.ejabberd import Ejabberd
from tests.lab.hall import COMPONENTS, Lab
from tests.lab.person import HALL
from tests.lab.prosody import Prosody
from tests.lab.tables import ply, start

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


@pytest.fixture(params=[Prosody, Ejabberd], ids=["prosody", "ejabberd"])
async def lab(request, tmp_path):
    with closing(Lab(tmp_path, server=request.param)) as lab, lab.visit():
        lab.migrate()
        yield lab


async def is_healthy(lab):
    await lab.reports("/healthz", lambda status, _: status == 200)


async def test_a_move_on_its_way_through_a_hung_server_is_played_in_time_and_health_tells_of_the_hang(lab):
    await lab.open(*COMPONENTS, "web")
    ana, ben = await lab.person("ana"), await lab.person("ben")
    await start(ana, ben, "chess 0.15+0 white")
    for count, (player, move) in enumerate(((ana, "e4"), (ben, "e5")), 1):
        player.says(move)
        await ana.sees(lambda state, count=count: ply(state) == count)
    await is_healthy(lab)
    with lab.paused(HALL):
        ana.says("Nf3")
        await lab.reports("/healthz", lambda status, text: status == 503 and text.count("gets no answer") == 3)
        await asyncio.sleep(12)  # More than her clock has, and more than a dead link would be kept.
    assert (await ben.sees(lambda state: ply(state) == 3)).status == "playing"
    await is_healthy(lab)
    assert [lab.log(part).count("Connected as") for part in COMPONENTS] == [1, 1, 1]


async def test_links_that_die_with_no_fin_are_replaced_and_play_goes_on(lab):
    async with relay_to(lab.servers[HALL].ports["component"]) as link:
        for part in COMPONENTS:
            lab.set_variable(part, "TABLEHALL_XMPP_PORT", link.port)
        await lab.open("web")
        async with evening(lab, lab.database, "chess 0.1d2"):  # Less than the links take to be replaced.
            await is_healthy(lab)
            link.lose()
            await lab.reports("/healthz", lambda status, text: status == 503 and "arbiter: gets no answer" in text)
            await is_healthy(lab)
    assert [lab.log(part).count("Connected as") for part in COMPONENTS] == [2, 2, 2]
