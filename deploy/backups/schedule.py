"""When `up` takes its daily backup. The work is an errand, so `up` itself loads no database library."""

import asyncio
from datetime import date, datetime
from pathlib import Path

from deploy import errand
from deploy.folder import Folder
from deploy.logs import tell_operator
from tablehall import Failure

LOOK_SECONDS = 600
"""How often the date is looked at. One long sleep would not count the time for which a laptop is closed."""


async def keep(folder: Folder) -> None:
    """Takes each day's backup until cancelled. A failure is reported once a day, and tried again at each look."""
    reported = None
    while True:
        day = today()
        try:
            if not file_of(folder, day).exists():
                await errand.run("deploy.backups.daily:take", folder, day)
        except Failure as failure:
            if reported != day:
                reported = day
                tell_operator(f"Today's backup has failed, and will be tried again: {failure}")
        await asyncio.sleep(LOOK_SECONDS)


def file_of(folder: Folder, day: date, occasion: str = "") -> Path:
    return folder.backups / f"{day}{occasion}.backup"


def today() -> date:
    return datetime.now().astimezone().date()
