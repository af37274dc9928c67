"""An arbiter on a real database, with faked time and no XMPP server."""

import pytest

from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.stage import staged


@pytest.fixture
async def hall(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage


@pytest.fixture
async def strict_hall(tmp_path):
    """With its limits on."""
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}", limits=True) as stage:
        yield stage


@pytest.fixture(params=[staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"])
async def any_hall(request, tmp_path):
    async with request.param(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage
