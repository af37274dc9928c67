"""A stage on each kind of database, for the queries of seasons and scores."""

import pytest

from tests.arbiter.stage import staged


@pytest.fixture
async def database_hall(database_url):
    async with staged(database_url) as stage:
        yield stage
