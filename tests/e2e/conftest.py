"""One whole hall that the conversations share, in each set-up. A module that needs another overrides `hall`."""

import contextlib

import pytest

from tests.lab.ejabberd import Ejabberd
from tests.lab.hall import COMPONENTS, running
from tests.lab.prosody import Prosody
from tests.lab.regulars import ana, ben  # noqa: F401 - fixtures

SETUPS = [
    pytest.param((Prosody, "sqlite", 0), id="prosody-sqlite"),
    pytest.param((Prosody, "postgresql", 0), id="prosody-postgresql", marks=pytest.mark.slow),
    pytest.param((Ejabberd, "postgresql", 0), id="ejabberd-postgresql", marks=pytest.mark.slow),
    pytest.param((Prosody, "postgresql", 2), id="prosody-postgresql-shards", marks=pytest.mark.slow),
]


@pytest.fixture(scope="session", params=SETUPS)
def open_hall(request, tmp_path_factory):
    """Runs a new hall with the services that it is given. Whatever uses this is tested in every set-up."""
    server, database, shards = request.param
    postgres = request.getfixturevalue("postgres") if database == "postgresql" else None

    @contextlib.contextmanager
    def open_hall(*services):
        with (
            postgres.database() if postgres else contextlib.nullcontext() as url,
            running(tmp_path_factory.mktemp("hall"), *services, database=url, server=server, shards=shards) as lab,
        ):
            yield lab

    return open_hall


@pytest.fixture(scope="session")
def hall(open_hall):
    with open_hall(*COMPONENTS, "web", "house") as lab:
        yield lab


@pytest.fixture
async def lab(hall):
    with hall.visit():
        yield hall
