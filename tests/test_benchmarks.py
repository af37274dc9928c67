"""The benchmarks are run by hand, and borrow from the source and from the lab, so a change to either can break them."""

from importlib import import_module
from pathlib import Path

import pytest
from sqlalchemy import func, select

from benchmarks.rig.old_games import OLD_TABLES, store_old_games
from components.runtime.db.schema import games, profiles
from tests.arbiter.stage import staged

SCRIPTS = {path.stem for path in Path(__file__).parent.parent.glob("benchmarks/*.py") if "__main__" in path.read_text()}
NEED_MORE_THAN_DEV = {"agents_curves", "agents_evaluation"}


@pytest.mark.parametrize("name", sorted(SCRIPTS - NEED_MORE_THAN_DEV))
def test_a_benchmark_finds_all_that_it_imports(name):
    assert callable(import_module(f"benchmarks.{name}").main)


async def test_an_archive_is_made_of_copies_of_a_game_as_it_is_stored_today(tmp_path):
    await store_old_games(tmp_path / "hall.db", ["e4", "e5"])
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:

        async def count(table):
            return await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(table)))

        assert await count(games) == OLD_TABLES + 1
        assert 2 < await count(profiles) < OLD_TABLES
        assert "1. e4" in await (await hall.person("ana")).says("pgn 0000007")
