"""`restore --config`, for a hall beside its operator's own server."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import text

from components.runtime.db.database import connect, stored_revision
from components.runtime.db.schema import REVISION
from deploy.backup import backup, restore
from migrations import upgrade
from tablehall import Failure, UsageError
from tests.lab.pgbouncer import pooled
from tests.migrations.test_stored import STORED, load


def settings(file, url):
    file.write_text(f"domain='a.example'\ndatabase='{url}'\nxmpp.secret='s'")
    return file


def revision(url):
    engine = connect(url)
    try:
        return stored_revision(engine)
    finally:
        engine.dispose()


@pytest.fixture
def config(tmp_path, empty_database):
    """The settings of a hall on SQLite that has been backed up to `monday`."""
    (tmp_path / "hall.db").write_bytes(empty_database)
    backup(tmp_path / "monday", config=(config := settings(tmp_path / "hall.toml", "sqlite:///hall.db")))
    return config


def test_the_log_of_a_lost_database_is_not_applied_to_the_restored_one(config, tmp_path):
    with closing(sqlite3.connect(tmp_path / "hall.db")) as later:
        later.execute("DROP TABLE alembic_version")
        log = (tmp_path / "hall.db-wal").read_bytes()
    (tmp_path / "hall.db").unlink()
    (tmp_path / "hall.db-wal").write_bytes(log)
    restore(tmp_path / "monday", config=config)
    assert revision(f"sqlite:///{tmp_path}/hall.db") == REVISION
    assert [file.read_bytes() for file in tmp_path.glob("hall.db-wal*")] == [log]


def test_a_database_is_never_overwritten_and_a_running_hall_is_noticed_even_once_it_is_moved(config, tmp_path):
    with pytest.raises(Failure, match="exists"):
        restore(tmp_path / "monday", config=config)
    program = "import sqlite3; (db := sqlite3.connect('hall.db')).execute('SELECT * FROM arbiters'); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-uc", program], cwd=tmp_path, **pipes) as hall:
        hall.stdout.readline()
        (tmp_path / "hall.db").rename(tmp_path / "old.db")
        with pytest.raises(Failure, match="running"):
            restore(tmp_path / "monday", config=config)


@pytest.mark.parametrize("missing", [1, 4096, 50_000])
def test_a_cut_copy_of_sqlite_is_refused(config, tmp_path, missing):
    (tmp_path / "hall.db").unlink()
    os.truncate(file := tmp_path / "monday", file.stat().st_size - missing)
    with pytest.raises(UsageError, match="cut short"):
        restore(file, config=config)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hall.toml", "monday"]


def test_another_program_s_database_is_refused(config, tmp_path):
    (tmp_path / "hall.db").unlink()
    with closing(sqlite3.connect(tmp_path / "recipes")) as other:
        other.execute("CREATE TABLE alembic_version (version_num)")
    with pytest.raises(UsageError, match="not a backup"):
        restore(tmp_path / "recipes", config=config)


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away.")
def test_root_restores_for_the_owner_of_the_database_s_folder(config, tmp_path):
    (state := tmp_path / "state").mkdir()
    shutil.chown(state, "nobody")
    restore(tmp_path / "monday", config=settings(config, "sqlite:///state/hall.db"))
    assert [(file.name, file.owner(), file.stat().st_mode) for file in state.iterdir()] == [
        ("hall.db", "nobody", 0o100600)
    ]


@pytest.mark.parametrize("through_pooler", [False, True])
def test_postgresql_takes_only_a_whole_backup_into_an_empty_database(postgres, tmp_path, through_pooler):
    with postgres.database() as old, postgres.database() as new, ExitStack() as stack:
        load(STORED[0], old)
        source = settings(tmp_path / "old.toml", stack.enter_context(pooled(old)) if through_pooler else old)
        target = settings(tmp_path / "new.toml", new)
        backup(monday := tmp_path / "monday", config=source)
        (cut := tmp_path / "cut").write_bytes(monday.read_bytes()[:-300])
        with pytest.raises(UsageError, match="cut short"):
            restore(cut, config=target)
        with pytest.raises(Failure, match="holds a hall"):
            restore(monday, config=source)
        restore(monday, config=target)
        upgrade(old)
        assert (revision(new), moves(new)) == (REVISION, moves(old))


def moves(url):
    engine = connect(url)
    with engine.connect() as connection:
        rows = connection.execute(text("SELECT * FROM actions")).all()
    engine.dispose()
    assert rows
    return sorted(map(repr, rows))
