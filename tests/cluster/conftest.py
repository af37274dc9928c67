"""A hall with two shards, on two ejabberd nodes and PostgreSQL. What one test kills is running again for the next."""

import pytest

from tests.lab.ejabberd import Ejabberd
from tests.lab.hall import COMPONENTS, running
from tests.lab.person import FAR

pytest.register_assert_rewrite("tests.cluster.shards")


@pytest.fixture(scope="module")
def hall(postgres, tmp_path_factory):
    with (
        postgres.database() as url,
        running(tmp_path_factory.mktemp("hall"), database=url, server=Ejabberd, shards=2) as lab,
    ):
        lab.migrate()
        yield lab


@pytest.fixture
async def lab(hall):
    with hall.visit():
        await hall.open(*COMPONENTS, "web")
        await hall.reports("/healthz", lambda status, _: status == 200)
        yield hall


@pytest.fixture
async def ana(lab):
    """She has her account on the hall's own server."""
    return await lab.person("ana")


@pytest.fixture
async def ben(lab):
    """He has his on the federated Prosody."""
    return await lab.person("ben", FAR)
