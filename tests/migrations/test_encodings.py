"""A new hall needs a database in UTF-8. One that is already in another encoding opens, and its operator is told."""

import subprocess
import sys

import pytest
from sqlalchemy import inspect

from components.runtime.config.settings import Settings
from components.runtime.db import records
from components.runtime.db.database import connect
from deploy.backups.database import write_backup
from deploy.doctor.storage import check_database
from migrations import upgrade
from tablehall import Failure
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.players.test_personal_data import my_data
from tests.arbiter.stage import FOOLS_MATE, play, staged
from tests.lab.postgres import restore
from tests.migrations.test_stored import STORED, load

pytestmark = pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])


def examine(url):
    return check_database(Settings(domain="a.test", database=url, xmpp={"secret": "s"}))


def test_an_empty_database_is_refused_untouched_with_the_command_that_makes_a_good_one(postgres, encoding, tmp_path):
    with postgres.database(encoding) as url:
        (settings := tmp_path / "hall.toml").write_text(f"domain='a.example'\ndatabase='{url}'\nxmpp.secret='s'")
        command = [sys.executable, "-m", "tablehall", "migrate", "--config", settings]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        [line] = done.stderr.splitlines()
        assert (done.returncode, encoding in line, "createdb --encoding=UTF8" in line) == (2, True, True)
        with pytest.raises(Failure, match=encoding):
            examine(url)
        engine = connect(url)
        assert inspect(engine).get_table_names() == []
        engine.dispose()


async def test_a_stored_hall_plays_on_with_warnings_until_it_is_restored_into_utf8(
    postgres, encoding, tmp_path, caplog
):
    with postgres.database(encoding) as old, postgres.database() as new:
        load(STORED[0], old)
        async with staged(old) as hall:
            await play(*await hall.pair(names=("zoë", "rené")), "f3 e5")
            await hall.crash()
        warned = {record.name for record in caplog.records if encoding in record.getMessage()}
        assert warned == {"migrations.upgrading", "components.runtime.db.database"}
        with pytest.raises(Failure, match=encoding):
            examine(old)

        write_backup(old, file := tmp_path / "monday")
        restore(file, new)
        upgrade(new)
        assert "up to date" in examine(new)
        async with staged(new) as hall:
            zoe, rene = await hall.person("zoë"), await hall.person("rené")
            await play(zoe, rene, "g4 Qh4")
            assert zoe.state.view["outcome"]["reason"] == "checkmate"


@pytest.mark.slow
async def test_a_stored_cluster_serves_and_exports_players_whose_names_the_encoding_lacks(postgres, encoding):
    with postgres.database(encoding) as url:
        load(STORED[0], url)
        async with troupe(url) as hall:
            zoe, rene = await hall.pair(names=("zoë", "rené"))
            await play(zoe, rene, FOOLS_MATE)
            record = await hall.database.run(lambda db: records.latest_game(db, zoe.state.table, "hall.example"))
            assert len(record.steps) == 4
            await zoe.says(f"challenge {rene.bare} chess 3+2")
            assert [one["to"] for one in (await my_data(zoe))["challenges"]] == [rene.bare]
