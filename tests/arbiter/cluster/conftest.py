"""A lobby and two shards, on each database."""

import pytest

from arbiter.hall import lifecycle
from tests.arbiter.cluster.troupe import troupe


@pytest.fixture
async def hall(database_url, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    async with troupe(database_url) as stage:
        yield stage
