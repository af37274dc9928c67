"""A hall with two shards, on two ejabberd nodes and PostgreSQL. What one test kills is running again for the next."""

import pytest

from tests.lab.ejabberd import Ejabberd
from tests.lab.hall import COMPONENTS
from tests.lab.regulars import ana, ben  # noqa: F401 - fixtures
from tests.lab.shards import sharded


@pytest.fixture(scope="module")
def hall(postgres, tmp_path_factory):
    with sharded(postgres, tmp_path_factory.mktemp("hall"), server=Ejabberd) as lab:
        yield lab


@pytest.fixture
async def lab(hall):
    with hall.visit():
        await hall.open(*COMPONENTS, "web")
        await hall.reports("/healthz", lambda status, _: status == 200)
        yield hall
