"""A login component on a new database."""

from functools import partial

import pytest

from login.service import Login
from tests.components.runtime.wire import wired


@pytest.fixture
async def login(tmp_path, caplog):
    async with wired(tmp_path, partial(Login, monotonic=lambda: 0)) as wire:
        yield wire
    assert not [record for record in caplog.get_records("call") if record.exc_info]
