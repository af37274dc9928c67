"""Checks of the folder in which `up` keeps a hall: that one runs there, its club's settings, and its daily backups."""

import fcntl
from datetime import UTC, datetime, timedelta

from components.runtime.config import own_file
from components.runtime.config.logo import read_logo
from deploy import start_command
from deploy.backups import daily
from deploy.doctor.check import Concern
from deploy.folder import Folder
from tablehall import Failure

OVERDUE = timedelta(days=2)
"""A backup is taken on each day of the calendar, so two can be almost this far apart."""


def check_running(folder: Folder) -> str:
    """Finds out by the folder's lock, which `up` holds for as long as it runs."""
    try:
        with folder.lock.open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return f"it runs in {folder.root}."
    except FileNotFoundError:
        pass
    advice = f"Start its service, or `{start_command.recall(folder)}`."
    raise Failure(f"it is not running, so login, arbiter, rooms, web, house and review are all stopped. {advice}")


def check_own_settings(folder: Folder) -> None:
    """Raises a `Failure` if `up` would not accept the club's settings as they are saved."""
    try:
        if logo := own_file.read(folder.own_settings, folder.domain).hall.logo:
            read_logo(logo)
    except Failure as fault:
        raise Failure(f"{fault} Until that is mended the earlier settings apply, and `up` will not start.") from None


def check_backup(folder: Folder) -> str:
    advice = f"`up` takes one each day on which it runs. If it has been running, see why not in {folder.log}."
    if (file := daily.latest(folder)) is None:
        verdict = Failure if _age(folder.domain_file.stat().st_mtime) > OVERDUE else Concern
        raise verdict(f"there is none in {folder.backups}. {advice}")
    if (age := _age(file.stat().st_mtime)) > OVERDUE:
        raise Failure(f"the last one, {file}, is {age.days} days old. {advice}")
    return f"the last one, {file}, is {age / timedelta(hours=1):.0f} hours old."


def _age(written: float) -> timedelta:
    return max(datetime.now(UTC) - datetime.fromtimestamp(written, UTC), timedelta(0))
