"""What `doctor` says of SQLite's files and their disk."""

import os
import pwd
import shutil

import pytest

from components.runtime.config.settings import Settings
from deploy import configuration, own_settings
from deploy.doctor import storage
from deploy.doctor.check import Check
from deploy.folder import Folder
from deploy.prosody import accounts
from deploy.reach import Reach
from tests.deploy.doctor.examining import examine


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "hall.db").touch(0o644)
    if os.geteuid() == 0:
        for path in tmp_path, tmp_path / "hall.db":
            shutil.chown(path, "nobody")
    return Settings(domain="a.test", database=f"sqlite:///{tmp_path}/hall.db", xmpp={"secret": "s"})


@pytest.mark.parametrize("name", ["hall.db", "hall.db-wal"])
def test_a_file_that_the_owner_of_the_folder_cannot_write_is_a_fault_even_for_root(settings, tmp_path, name):
    assert Check(storage.check_files, settings).finding()[0] == "ok"
    (tmp_path / name).unlink(missing_ok=True)
    (tmp_path / name).touch(0o644 if os.geteuid() == 0 else 0o444)
    verdict, text = Check(storage.check_files, settings).finding()
    assert verdict == "FAULT"
    assert f"chown {pwd.getpwuid(tmp_path.stat().st_uid).pw_name} {tmp_path / name} " in text


@pytest.mark.parametrize(("free", "verdict"), [(5e7, "FAULT"), (5e8, "warning"), (5e9, "ok")])
def test_a_disk_that_is_nearly_full_is_a_fault(settings, tmp_path, monkeypatch, free, verdict):
    usage = shutil.disk_usage(tmp_path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert Check(storage.check_disk, settings).finding()[0] == verdict


def test_a_misspelt_administrator_is_a_warning(tmp_path, capsys):
    own_settings.prepare(folder := Folder(tmp_path))
    configuration.write_for_hall(folder, Reach.loopback(any_port=True))
    accounts.store(folder, "ada", "a long password")
    folder.own_settings.write_text('admins = ["ada", "adda", "bert@far.example"]')
    assert "'admins' names adda, but" in examine(capsys, data=tmp_path).having("warning")["settings"]
