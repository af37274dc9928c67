"""What an operator's monitoring sees of a running hall."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tablehall import Refusal
from tests.lab.hall import COMPONENTS, running
from tests.lab.person import HALL


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with running(tmp_path_factory.mktemp("hall"), *COMPONENTS, "web") as lab:
        yield lab


@pytest.mark.slow
async def test_the_metrics_count_play_and_name_nobody(lab, ana, ben):
    await ana.commands(f"challenge {ben.bare} chess white")
    await ben.commands("accept")
    await ana.sees(status="playing")
    await ana.acts("e4")
    with pytest.raises(Refusal) as refusal:
        await ana.acts("abracadabra", await ana.looks())
    counted = f'tablehall_refusals_total{{component="arbiter",condition="{refusal.value.condition}"}} 1.0'
    page = await lab.reports("/metrics", lambda _, text: counted in text and 'up{component="rooms"} 1' in text)
    families = text_string_to_metric_families(page)
    found = {(one.name, one.labels["component"]): one.value for family in families for one in family.samples}
    assert found["tablehall_actions_total", "arbiter"] == found["tablehall_open_tables", "arbiter"] == 1
    assert found["tablehall_commit_rows_sum", "arbiter"] > found["tablehall_commit_seconds_count", "arbiter"] > 0
    assert all(found["process_resident_memory_bytes", part] for part in (*COMPONENTS, "web"))
    assert not any(private in page for private in (ana.name, ben.name, ana.state.table, HALL, "abracadabra"))


@pytest.mark.parametrize(
    ("part", "troubles"),
    [("arbiter", ["arbiter: silent"]), (HALL, [f"{name}: has lost the XMPP server" for name in COMPONENTS])],
)
async def test_the_health_page_names_a_death_and_sees_the_recovery(lab, part, troubles):
    await lab.reports("/healthz", lambda status, _: status == 200)
    lab.kill(part)
    await lab.reports("/healthz", lambda status, text: status == 503 and all(line in text for line in troubles))
    await lab.start(part)
    await lab.reports("/healthz", lambda status, text: (status, text) == (200, "ok\n"))
