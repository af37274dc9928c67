"""The two people whom most conversations need, as fixtures for a folder that has a `lab`."""

import pytest

from tests.lab.person import FAR


@pytest.fixture
async def ana(lab):
    """She has her account on the hall's own server."""
    return await lab.person("ana")


@pytest.fixture
async def ben(lab):
    """He has his on the federated Prosody."""
    return await lab.person("ben", FAR)
