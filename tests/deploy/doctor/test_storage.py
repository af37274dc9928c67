"""What `doctor` says of SQLite's files and their disk."""

import os
import pwd
import shutil

import pytest

from components.runtime.config.settings import Settings
from deploy.doctor import storage
from deploy.doctor.check import Check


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
