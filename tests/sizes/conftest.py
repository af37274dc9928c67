"""The arbiter and rooms together. Every test here also fails if a stanza is over the limit, or is dropped for it."""

import logging

import pytest

from components.runtime.xmpp.sizes import MOST_STANZA_BYTES
from tests.sizes.relay import relayed


@pytest.fixture
async def hall(tmp_path, caplog):
    async with relayed(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage
    assert stage.largest <= MOST_STANZA_BYTES
    assert [one.getMessage() for one in caplog.get_records("call") if one.levelno >= logging.ERROR] == []
