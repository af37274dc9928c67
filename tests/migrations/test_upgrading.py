"""What `upgrade` makes, and what it refuses to touch."""

import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from components.runtime.db.database import connect, stored_revision
from components.runtime.db.schema import REVISION, metadata
from migrations import upgrade
from tablehall import Failure, UsageError


@pytest.fixture
def engine(database_url):
    engine = connect(database_url)
    yield engine
    engine.dispose()


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_the_migrated_schema_is_the_declared_one(database_url, engine):
    upgrade(database_url)
    assert stored_revision(engine) == REVISION
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    for table in metadata.tables.values():  # Alembic compares neither primary keys nor the names of foreign keys.
        key = inspect(engine).get_pk_constraint(table.name)
        assert (key["name"], key["constrained_columns"]) == (table.primary_key.name, table.primary_key.columns.keys())
        assert {each["name"] for each in inspect(engine).get_foreign_keys(table.name)} == {
            each.name for each in table.foreign_key_constraints
        }


def test_upgrading_again_keeps_what_is_stored(database_url, engine):
    upgrade(database_url)
    with engine.begin() as connection:
        connection.execute(text("INSERT INTO sessions VALUES ('ada@example.org/phone')"))
    upgrade(database_url)
    with engine.connect() as connection:
        assert connection.scalar(text("SELECT jid FROM sessions")) == "ada@example.org/phone"


def test_a_migration_that_fails_leaves_nothing_of_itself(database_url, engine):
    with engine.begin() as connection:
        metadata.drop_all(connection)
        connection.execute(text("DROP TABLE IF EXISTS alembic_version"))
        connection.execute(text("CREATE TABLE actions (other INTEGER)"))
    with pytest.raises(Failure, match="already exists"):
        upgrade(database_url)
    assert inspect(engine).get_table_names() == ["actions"]


def test_a_new_sqlite_file_is_private_and_has_a_write_ahead_log(tmp_path):
    upgrade(f"sqlite:///{tmp_path}/hall.db")
    assert (tmp_path / "hall.db").stat().st_mode & 0o777 == 0o600
    assert sql(tmp_path / "hall.db", "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(("revision", "complaint"), [("9999", "newer"), ("0000", "not Tablehall's")])
def test_a_database_of_an_unknown_revision_is_refused_untouched(tmp_path, revision, complaint):
    file = tmp_path / "hall.db"
    upgrade(f"sqlite:///{file}")
    sql(file, f"UPDATE alembic_version SET version_num = '{revision}'")
    before = file.read_bytes()
    with pytest.raises(UsageError, match=complaint):
        upgrade(f"sqlite:///{file}")
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (file := tmp_path / "notes.txt").write_text("1. e4 e5 " * 100)
    with pytest.raises(Failure, match="not a database"):
        upgrade(f"sqlite:///{file}")
    assert file.read_text() == "1. e4 e5 " * 100


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"cannot create .*nowhere"):
        upgrade(f"sqlite:///{tmp_path}/nowhere/hall.db")
