"""What a backup of `up`'s folder holds, and what `restore` refuses."""

import os
import pwd
import shlex
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile, ZipInfo

import pytest

from components.runtime.config import own_file
from components.runtime.private_files import write_private
from deploy import start_command
from deploy.backup import backup, restore
from deploy.backups.archive import MANIFEST
from deploy.folder import Folder
from tablehall import Failure, UsageError
from tests.components.runtime.config.logos import SVG

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away.")


def files(root):
    return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()} - {"hall.lock"}


@pytest.fixture
def monday(folder, tmp_path):
    backup(tmp_path / "monday", folder.root)
    return tmp_path / "monday"


def repacked(file, entries):
    with ZipFile(file) as old, ZipFile(changed := file.with_name("changed"), "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | entries).items():
            if content is not None:
                new.writestr(name, content)
    return changed


def test_all_is_taken_but_logs_locks_generated_files_and_backups(folder, tmp_path):
    kept = {"settings.toml", "logo é.png", "not/thought/of.yet", "prosody/localhost/backups/ada.log"}
    for name in {*kept, "hall.log", "hall.log.1", "generated/hall.toml", "backups/old", "monday.backup"}:
        write_private(folder.root / name, name)
    backup(folder.root / "tuesday", folder.root)
    restore(folder.root / "tuesday", new := tmp_path / "new")
    assert files(new) == {*kept, "hall.db", "domain", "certificates/club.example.key"}
    assert [(new / name).read_text() for name in kept] == [*kept]
    assert {path.stat().st_mode & 0o077 for path in [folder.root / "tuesday", new, *new.rglob("*")]} == {0}


@pytest.mark.parametrize("written", ["../club.svg", "{outside}/club.svg", "link.svg"])
def test_a_logo_from_outside_the_folder_is_restored_inside_it(folder, tmp_path, written):
    (tmp_path / "club.svg").write_bytes(SVG)
    (folder.root / "link.svg").symlink_to(tmp_path / "club.svg")
    folder.own_settings.write_text(f"# Our own.\n[hall]\nlogo = '{written.format(outside=tmp_path)}'\n")
    backup(tmp_path / "monday", folder.root)
    (tmp_path / "club.svg").unlink()
    restore(tmp_path / "monday", (new := Folder(tmp_path / "elsewhere/new")).root)
    assert own_file.read(new.own_settings, new.domain).hall.logo.read_bytes() == SVG
    assert new.own_settings.read_text().startswith("# Our own.")


def test_restore_names_the_command_that_starts_the_hall(monday, tmp_path, capsys):
    restore(monday, tmp_path / "new")
    assert f"tablehall up --domain club.example --data {tmp_path / 'new'}\n" in capsys.readouterr().out


def test_that_command_has_the_flags_of_the_last_start(folder, tmp_path, capsys):
    start_command.remember(folder, ["--acme-directory", "https://ca.example/dir?a&b"])
    backup(tmp_path / "monday", folder.root)
    restore(tmp_path / "monday", tmp_path / "new")
    assert "--domain club.example --acme-directory 'https://ca.example/dir?a&b' --data" in capsys.readouterr().out


@pytest.mark.parametrize("damaged", ["", "7", "[7]", '["\\u001b"]'])
def test_a_damaged_record_of_the_flags_is_passed_over(folder, damaged):
    folder.flags.write_text(damaged)
    assert shlex.split(start_command.recall(folder))[2:] == ["--domain", "club.example", "--data", str(folder.root)]


def test_a_link_that_leads_out_of_the_folder_is_named_and_not_followed(folder, tmp_path, capsys):
    (tmp_path / "private").write_text("not the hall's")
    (folder.root / "outside").symlink_to(tmp_path / "private")
    (folder.root / "inside").symlink_to("domain")
    backup(tmp_path / "monday", folder.root)
    assert "outside is left out" in capsys.readouterr().out
    with ZipFile(tmp_path / "monday") as archive:
        assert (archive.read("inside"), "outside" in archive.namelist()) == (b"club.example\n", False)


def test_with_no_flag_the_hall_is_the_default_folder_s_unless_variables_give_settings(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("TABLEHALL_PASSWORD", "a bot's, and no setting")
    folder.root.rename(tmp_path / "tablehall")
    backup(tmp_path / "whole")
    for name, value in {
        "DOMAIN": "a.test",
        "XMPP_SECRET": "s",
        "DATABASE": f"sqlite:///{Folder(None).database}",
    }.items():
        monkeypatch.setenv(f"TABLEHALL_{name}", value)
    backup(tmp_path / "database")
    assert [(tmp_path / name).read_bytes()[:2] for name in ("whole", "database")] == [b"PK", b"SQ"]


def test_a_folder_without_a_hall_gives_no_backup(tmp_path):
    with pytest.raises(UsageError, match="holds no hall"):
        backup(tmp_path / "monday", tmp_path / "misspelt")
    assert not list(tmp_path.iterdir())


def test_a_hall_is_never_overwritten_and_a_running_one_is_named(folder, monday):
    write_private(folder.key, "a later key")
    with folder.locked(), pytest.raises(Failure, match="running"):
        restore(monday, folder.root)
    with pytest.raises(Failure, match=r"not empty \(it has the hall of club"):
        restore(monday, folder.root)
    assert folder.key.read_text() == "a later key"


def test_a_file_that_is_cut_or_changed_anywhere_restores_all_or_nothing(monday, tmp_path):
    whole = monday.read_bytes()
    for place in range(0, len(whole), 97):
        monday.write_bytes(whole[:place])
        with pytest.raises(UsageError, match="cut short"):
            restore(monday, tmp_path / "cut")
        monday.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        try:
            restore(monday, new := tmp_path / f"changed{place}")
        except Failure:
            assert not files(new)
        else:
            assert (len(files(new)), Folder(new).key.read_text()) == (3, "a key")


@pytest.mark.parametrize(
    ("entries", "complaint"),
    [
        ({MANIFEST: None}, "not a backup"),
        ({MANIFEST: "[]"}, "not a backup"),
        ({MANIFEST: '{"format": 2, "made": "in a new way"}'}, "newer"),
        ({"hall.db": None}, "damaged"),
        ({"hall.db": "not a database"}, "damaged"),
        ({"../beside": ""}, "no backup does"),
        ({"prosody/../../beside": ""}, "no backup does"),
        ({"generated/hall.toml": ""}, "no backup does"),
    ],
)
def test_a_wrong_archive_is_refused_and_the_right_one_can_follow(monday, tmp_path, entries, complaint):
    with pytest.raises(UsageError, match=complaint):
        restore(repacked(monday, entries), tmp_path / "new")
    assert not (tmp_path / "beside").exists()
    restore(monday, tmp_path / "new")


def test_an_entry_can_neither_name_an_absolute_path_nor_make_a_link(monday, tmp_path):
    with pytest.raises(UsageError, match="no backup does"):
        restore(repacked(monday, {str(tmp_path / "beside"): ""}), tmp_path / "new")
    (link := ZipInfo("link")).external_attr = 0o120777 << 16
    restore(repacked(monday, {link: str(tmp_path)}), tmp_path / "new")
    assert (tmp_path / "new/link").lstat().st_mode == 0o100600


def test_a_newer_database_is_refused(folder, monday, tmp_path):
    with closing(sqlite3.connect(folder.database)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UsageError, match="newer"):
        restore(repacked(monday, {"hall.db": folder.database.read_bytes()}), tmp_path / "new")


def test_a_hall_that_would_not_fit_is_not_unpacked(monday, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(Failure, match="Make room"):
        restore(monday, tmp_path / "new")


def test_the_wrong_flag_for_a_file_is_named(folder, monday, tmp_path):
    with pytest.raises(UsageError, match="use --data"):
        restore(monday, config=tmp_path / "hall.toml")
    with pytest.raises(UsageError, match="use --config"):
        restore(folder.database, tmp_path / "new")
    with pytest.raises(UsageError, match="not a backup"):
        restore(folder.key, tmp_path / "new")


@as_root
@pytest.mark.parametrize("known_by", ["flag", "place", "backup"])
def test_root_restores_for_the_user_who_runs_the_hall(folder, tmp_path, known_by):
    (home := tmp_path / "home").mkdir()
    if known_by != "flag":
        shutil.chown(home if known_by == "place" else folder.root, "nobody")
    backup(tmp_path / "monday", folder.root)
    restore(tmp_path / "monday", home / "share/hall", owner="nobody" if known_by == "flag" else None)
    assert {path.stat().st_uid for path in home.rglob("*")} == {pwd.getpwnam("nobody").pw_uid}
