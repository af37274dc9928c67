"""The web service on the database of a staged arbiter."""

import pytest
from aiohttp.test_utils import TestClient, TestServer

from components.web.service import application
from tests.arbiter.stage import staged


@pytest.fixture
async def site(database_url):
    async with staged(database_url) as hall, TestClient(TestServer(application(hall.settings, hall.database))) as web:
        yield hall, web
