"""A backup of a running hall, restored as the manual says."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from deploy.backups.database import write_backup
from migrations import upgrade
from tablehall import Failure, UsageError
from tests.arbiter.card_room import audit, play_hand, to_act
from tests.arbiter.stage import play, staged
from tests.lab.pgbouncer import pooled
from tests.lab.postgres import restore
from tests.migrations.test_stored import STORED, load


@pytest.fixture
def restored(request, database_url, tmp_path):
    """Gives the URL of a new database that holds a backup."""

    def into_new(file):
        if database_url.startswith("sqlite"):
            return f"sqlite:///{shutil.copy(file, tmp_path / 'restored.db')}"
        url = stack.enter_context(request.getfixturevalue("postgres").database())
        restore(file, url)
        return url

    with ExitStack() as stack:
        yield into_new


async def test_a_backup_taken_during_play_restores_to_games_that_go_on(database_url, restored, tmp_path):
    (settings := tmp_path / "hall.toml").write_text(f"domain='a.example'\ndatabase='{database_url}'\nxmpp.secret='s'")
    async with staged(database_url) as hall:
        (ana, ben), gamblers = await hall.pair(), await hall.pair("poker", names=("cat", "dan"))
        await play(ana, ben, "f3 e5")
        await to_act(gamblers).says("raise 10")
        holes, eve = [one.state.view["hole"] for one in gamblers], await hall.person("eve")
        command = ("-m", "tablehall", "backup", file := tmp_path / "monday", "--config", settings)
        backup = await asyncio.create_subprocess_exec(sys.executable, *command)
        while backup.returncode is None:  # Chips move for as long as the copy is being made.
            await eve.says("open poker")
            await eve.says("stand")
        assert backup.returncode == 0
        await ana.says("resign")
    assert file.stat().st_mode & 0o777 == 0o600

    async with staged(restored(file)) as hall:
        assert await audit(hall) == []
        ana, ben, *gamblers = [await hall.person(name) for name in ("ana", "ben", "cat", "dan")]
        await play(ana, ben, "g4 Qh4")
        assert ana.state.view["outcome"]["reason"] == "checkmate"
        assert [one.state.view["hole"] for one in gamblers] == holes
        await play_hand(gamblers)
        assert await audit(hall) == []


@pytest.mark.slow
async def test_a_backup_through_a_pooler_disturbs_no_game_and_is_restored_by_psql(postgres, tmp_path):
    with postgres.database() as direct, pooled(direct) as url, postgres.database() as new:
        async with staged(url) as hall:
            (ana, ben), gamblers = await hall.pair(names=("♞", "ben")), await hall.pair("poker", names=("cat", "dan"))
            await play(ana, ben, "f3 e5")
            backup = asyncio.create_task(asyncio.to_thread(write_backup, url, tmp_path / "monday"))
            eve = await hall.person("eve")
            while not backup.done():
                await eve.says("open poker")
                await eve.says("stand")
            await ana.says("resign")
            assert (backup.result(), hall.hall.journal.failures) == ("psql", 0)

        restore(tmp_path / "monday", new, "psql")
        async with staged(new) as hall:
            ana, ben, *gamblers = [await hall.person(name) for name in ("♞", "ben", "cat", "dan")]
            await play(ana, ben, "g4 Qh4")
            assert ana.state.view["outcome"]["reason"] == "checkmate"
            await play_hand(gamblers)
            await gamblers[0].says("stand")
            assert (await audit(hall), hall.hall.journal.failures) == ([], 0)


def test_a_backup_through_a_pooler_has_the_schema_that_is_stored_even_before_an_upgrade(postgres, tmp_path):
    def schema(url):
        dump = subprocess.run(["pg_dump", "--schema-only", url], capture_output=True, text=True, check=True).stdout
        return [line for line in dump.splitlines() if not line.startswith("\\")]  # Those lines hold a random key.

    with postgres.database() as direct, pooled(direct) as url, postgres.database() as new:
        load(STORED[0], direct)
        write_backup(url, tmp_path / "monday")
        restore(tmp_path / "monday", new, "psql")
        assert schema(new) == schema(direct)


def test_a_backup_replaces_no_file(tmp_path):
    upgrade(url := f"sqlite:///{tmp_path / 'hall.db'}")
    with pytest.raises(UsageError, match="exists"):
        write_backup(url, tmp_path / "hall.db")
    with pytest.raises(Failure, match="cannot write"):
        write_backup(url, tmp_path / "nowhere" / "monday")


def test_a_database_with_no_hall_gives_no_backup(database_url, tmp_path):
    with pytest.raises(UsageError, match="holds no hall"):
        write_backup(database_url, tmp_path / "monday")
    assert not list(tmp_path.iterdir())


def test_a_missing_pg_dump_is_named_and_leaves_no_file(postgres, tmp_path, monkeypatch):
    with postgres.database() as url:
        upgrade(url)
        monkeypatch.setenv("PATH", str(tmp_path))
        with pytest.raises(Failure, match="Install PostgreSQL's client"):
            write_backup(url, tmp_path / "monday")
    assert not list(tmp_path.iterdir())
