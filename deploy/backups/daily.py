"""The backups that `up` takes by itself: one on each day on which it runs, and one before it upgrades the database."""

import logging
import shutil
from datetime import date, datetime
from pathlib import Path

from components.runtime.db.database import connected, stored_revision
from components.runtime.db.schema import REVISION
from components.runtime.private_files import make_private
from deploy.backups import archive, drafts, schedule, sqlite
from deploy.folder import Folder
from tablehall import Failure

log = logging.getLogger(__name__)

DAYS_KEPT = 7
SPARE_BYTES = 50_000_000
"""What a backup leaves free on the disk, so that it never takes the room that the next move needs."""
_DATED = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


def before_upgrade(folder: Folder) -> None:
    """Takes a backup if the database is about to be migrated. Raises a `Failure` if it cannot."""
    with connected(sqlite.url_of(folder.database)) as engine:
        if stored_revision(engine) in (None, REVISION):
            return
    try:
        take(folder, schedule.today(), f"-{datetime.now().astimezone():%H%M%S}-before-upgrade")
    except Failure as failure:
        raise Failure(f"the hall is not upgraded, because it could not be backed up first: {failure}") from None


def take(folder: Folder, today: date, occasion: str = "") -> None:
    """Takes the day's backup unless it exists, and only then deletes the oldest. The caller holds the folder's lock."""
    file = schedule.file_of(folder, today, occasion)
    try:
        if file.exists():
            return
        make_private(folder.backups)
        for unfinished in folder.backups.glob(f"{drafts.PREFIX}*"):  # Left by a power cut.
            shutil.rmtree(unfinished)
        _refuse_without_room(folder)
        for link in archive.pack(folder, file):
            log.warning("The backup leaves out the link %s.", link)
        _prune(folder, today)
    except OSError as error:
        raise Failure(f"cannot use {error.filename or folder.backups}: {error.strerror}. Mend that.") from None
    log.info("The hall is backed up in %s.", file)


def latest(folder: Folder) -> Path | None:
    """The daily backup that was written last, if there is any."""
    return max(folder.backups.glob(f"{_DATED}.backup"), key=lambda file: file.stat().st_mtime, default=None)


def _refuse_without_room(folder: Folder) -> None:
    # For a moment the database is there twice more: copied, and packed.
    needed, free = 2 * archive.size(folder) + SPARE_BYTES, shutil.disk_usage(folder.backups).free
    if needed > free:
        raise Failure(f"it needs {needed / 1e6:,.0f} MB, and {folder.backups} has {free / 1e6:,.0f}. Make room.")


def _prune(folder: Folder, today: date) -> None:
    """Keeps the backups of the latest days that have any. Today's stay even if the clock has been set back."""
    ours = [*folder.backups.glob(f"{_DATED}.backup"), *folder.backups.glob(f"{_DATED}-*-before-upgrade.backup")]
    days = {file: file.name[: len(str(today))] for file in ours}
    kept = {str(today), *sorted(set(days.values()))[-DAYS_KEPT:]}
    for file, day in days.items():
        if day not in kept:
            file.unlink()
