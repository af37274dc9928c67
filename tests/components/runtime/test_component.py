"""A component whose database goes away while it starts."""

import pytest
from sqlalchemy.exc import OperationalError

from components.runtime.db.database import Database
from login.service import Login
from tablehall import Failure
from tests.components.runtime.wire import wired


async def test_a_database_that_is_lost_during_the_start_is_a_failure_that_says_so(tmp_path, monkeypatch):
    def lost(*_):
        raise OperationalError("SELECT", None, OSError("server closed the connection"))

    async with wired(tmp_path, Login) as wire:
        monkeypatch.setattr(Database, "run", lost)
        with pytest.raises(Failure, match="cannot open the database: server closed the connection") as failure:
            await wire.component.run()
        monkeypatch.undo()
    assert failure.value.status == 1
