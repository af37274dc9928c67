"""`tablehall account`, with no hall running."""

import re
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

import migrations
from components.runtime.config import own_file
from components.runtime.config.settings import load
from deploy import account, account_links, configuration, own_settings
from deploy.folder import Folder
from deploy.reach import Reach
from tablehall import Failure, UsageError


def stored(data):
    return {path.name: path.read_text() for path in data.rglob("*") if path.is_file()}


def add(*words):
    return CliRunner().invoke(account.account, ["add", *map(str, words)], catch_exceptions=False).output


def test_a_made_up_password_is_shown_and_not_stored(data):
    *_, jid, _, password = add("Ada", "--data", data).split()
    assert jid == "ada@localhost"
    assert password not in stored(data)["ada.dat"]
    assert [path for path in [data, *data.rglob("*")] if path.stat().st_mode & 0o077] == []


def test_an_account_is_never_overwritten(data):
    add("ada", "--data", data)
    before = stored(data)
    with pytest.raises(Failure, match="exists already"):
        add("ADA@localhost", "--data", data)
    assert stored(data) == before


@pytest.mark.parametrize(
    "name", ["", "a b", "../ada", "ada@example.org", "ada@localhost/x", "a" * 65, "Hazel", "\udcff"]
)
def test_a_name_that_cannot_be_had_is_refused(data, name):
    with pytest.raises(UsageError, match="Choose"):
        add(name, "--data", data)
    assert not data.exists()


def test_the_default_folder_is_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    add("ada")
    assert list(stored(tmp_path / "tablehall")) == ["ada.dat"]


def links_in(data):
    with closing(sqlite3.connect(data / "hall.db")) as database:
        return database.execute("SELECT kind, most_uses, account FROM account_links ORDER BY made_at").fetchall()


def link(data, *words):
    return CliRunner().invoke(account.account, [*words, "--data", str(data)], catch_exceptions=False).stdout


@pytest.fixture
def stopped(data):
    """The folder of a hall that has run."""
    with (folder := Folder(data)).in_use():
        own_settings.prepare(folder)
        configuration.write_for_hall(folder, Reach.loopback(any_port=True))
    migrations.upgrade(load(folder.settings).database)
    return folder


def test_links_are_made_while_the_hall_is_stopped(data, stopped):
    add("ada", "--data", data)
    printed = [link(data, *words.split()) for words in ("invite --people 3", "invite --admin", "reset Ada")]
    pages = [re.fullmatch(r"http://127\.0\.0\.1:\d+/(\w+)#[0-9a-f]{32}\n", one)[1] for one in printed]
    assert pages == ["join", "join", "reset"]
    assert links_in(data) == [("member", 3, None), ("admin", 1, None), ("reset", 1, "ada@localhost")]
    with pytest.raises(Failure, match=r"no account ben@localhost"):
        link(data, "reset", "ben")


def test_a_start_offers_a_link_until_there_is_an_administrator_who_can_sign_in(data, stopped):
    own_file.add_admin(load(stopped.settings), "ada@localhost")
    assert "/join#" in account_links.for_first_administrator(stopped)
    add("ada", "--data", data)
    assert account_links.for_first_administrator(stopped) == ""


def test_there_is_no_link_to_a_hall_that_has_never_run(data):
    with pytest.raises(UsageError, match="tablehall up"):
        link(data, "invite")
    assert not data.exists()
