"""An encrypted game, and a guard: a fault in a conversation is only logged, so it would pass unseen."""

import pytest

from tests.arbiter.encryption.games import encrypted_game


@pytest.fixture
async def game(hall):
    return await encrypted_game(hall)


@pytest.fixture(autouse=True)
def no_faults(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
