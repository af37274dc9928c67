"""The event loop that the browser's tests share, because a Chromium can be driven only from the loop that started it.

Declare each async fixture in this folder with `async_fixture`. A plain `pytest.fixture` would run in another loop.
"""

import pytest
import pytest_asyncio

async_fixture = pytest_asyncio.fixture(loop_scope="session")
in_shared_loop = pytest.mark.asyncio(loop_scope="session")
