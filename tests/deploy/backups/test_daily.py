"""The backups that `up` takes by itself."""

import asyncio
import pkgutil
import shutil
from datetime import date, timedelta
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from deploy import errand
from deploy.backups import daily, schedule
from deploy.backups.sqlite import url_of
from tablehall import Failure
from tests.migrations.test_stored import STORED, load

MONDAY = date(2027, 1, 4)


def names(folder):
    return sorted(path.name for path in folder.backups.iterdir())


@pytest.fixture
def disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return (usage := SimpleNamespace(free=10**12))


def test_a_club_that_meets_weekly_keeps_its_latest_seven_evenings_and_its_own_files(folder):
    evenings = [MONDAY + timedelta(weeks=week) for week in range(9)]
    daily.take(folder, MONDAY, "-190000-before-upgrade")
    (folder.backups / "2020-01-01 by hand.backup").touch()
    (folder.backups / ".backup-unfinished").mkdir()
    for evening in evenings:
        daily.take(folder, evening)
    assert names(folder) == ["2020-01-01 by hand.backup", *(f"{evening}.backup" for evening in evenings[2:])]
    daily.take(folder, date(1970, 1, 1))  # The clock's battery is flat.
    assert len(names(folder)) == 9


def test_a_second_start_keeps_the_day_s_backup(folder):
    daily.take(folder, MONDAY)
    folder.key.write_text("spoilt")
    daily.take(folder, MONDAY)
    with ZipFile(folder.backups / f"{MONDAY}.backup") as archive:
        assert archive.read("certificates/club.example.key") == b"a key"


async def test_a_full_disk_is_reported_once_and_tried_until_there_is_room(folder, disk, monkeypatch, capsys):
    daily.take(folder, date(2020, 1, 1))
    disk.free, seen = daily.SPARE_BYTES, []

    async def look_again(_):
        seen.append(len(names(folder)))
        if len(seen) == 2:
            disk.free = 10**12
        if len(seen) == 3:
            raise asyncio.CancelledError

    async def in_this_process(function, *arguments):  # Where the disk seems full.
        pkgutil.resolve_name(function)(*arguments)

    monkeypatch.setattr(errand, "run", in_this_process)
    monkeypatch.setattr(asyncio, "sleep", look_again)
    with pytest.raises(asyncio.CancelledError):
        await schedule.keep(folder)
    assert (seen, capsys.readouterr().err.count("Make room")) == ([1, 1, 2], 1)


def test_only_an_upgrade_takes_a_backup_first_and_it_does_not_go_on_without_one(folder, disk):
    daily.before_upgrade(folder)
    assert not folder.backups.exists()
    folder.database.unlink()
    load(STORED[0], url_of(folder.database))
    daily.before_upgrade(folder)
    (file,) = folder.backups.glob("*-before-upgrade.backup")
    file.unlink()
    disk.free = 0
    with pytest.raises(Failure, match="not upgraded"):
        daily.before_upgrade(folder)
