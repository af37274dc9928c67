"""What an operator is told of a hall with shards."""

import pytest

from components.runtime.db.heartbeat import SILENT
from tests.lab.hall import SECOND_NODE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("part", "troubles"),
    [
        ("arbiter1", f"arbiter1: {SILENT.trouble}\n"),
        ("rooms2", f"rooms2: {SILENT.trouble}\n"),
        (SECOND_NODE, "arbiter2: has lost the XMPP server\nrooms2: has lost the XMPP server\n"),
    ],
    ids=["shard", "rooms", "node"],
)
async def test_the_health_page_names_a_death_and_sees_the_recovery(lab, part, troubles):
    lab.kill(part)
    await lab.reports("/healthz", lambda *page: page == (503, troubles))
    await lab.start(part)
    await lab.reports("/healthz", lambda *page: page == (200, "ok\n"))


async def test_the_metrics_cover_every_component(lab):
    page = await lab.get("/metrics")
    assert [name for name in lab.components if f'up{{component="{name}"}} 1' not in page] == []


async def test_the_doctor_checks_every_shard_and_disturbs_none(lab):
    await lab.open("house")
    logs = [lab.log(name) for name in lab.components]
    done = lab.tablehall("doctor")
    verdicts = {line.split()[1].rstrip(":"): line.split()[0] for line in done.stdout.splitlines()}
    assert (done.returncode, {verdicts[name] for name in (*lab.components, "ledger")}) == (0, {"ok"})
    assert [lab.log(name) for name in lab.components] == logs
