"""What `up` does with the club's `settings.toml`: it checks the file at the start, and again whenever it is saved."""

import asyncio
import logging
import sys
from contextlib import suppress
from pathlib import Path

from components.runtime.config import own_file
from components.runtime.config.settings import OwnFiles
from components.runtime.config.watching import STILL_IN_FORCE, changes
from deploy.folder import Folder
from tablehall import UsageError

log = logging.getLogger(__name__)

SECTIONS = """
[own_settings]
edited = "../settings.toml"
accepted = "settings.json"

[members]
accounts = "../prosody"
"""
"""The end of the generated `hall.toml`, by which the services find the club's settings and its accounts."""


def _files(folder: Folder) -> OwnFiles:
    return OwnFiles(edited=folder.own_settings, accepted=folder.settings.with_name("settings.json"))


def prepare(folder: Folder) -> None:
    """Writes the first file if there is none, and accepts it. Raises a `UsageError` if it is faulty."""
    own_file.write_first(folder.own_settings)
    own_file.accept(_files(folder), folder.domain)


async def follow(folder: Folder) -> None:
    """Accepts each saved change to the file or its logo, or tells the operator why not, until cancelled."""
    watched, complaint = _edited_files(folder), ""
    async for _ in changes(watched):
        if watched != (named := await asyncio.to_thread(_edited_files, folder)):
            watched[:] = named  # That counts as a change too, so the next turn comes at once.
            continue
        try:
            is_changed = await asyncio.to_thread(own_file.accept, _files(folder), folder.domain)
        except (UsageError, OSError) as fault:
            if complaint != (complaint := f"Not taken up: {fault} {STILL_IN_FORCE}"):
                _tell(logging.ERROR, complaint)
        else:
            if is_changed or complaint:
                _tell(logging.INFO, f"Took up the settings in {folder.own_settings}")
            complaint = ""


def _edited_files(folder: Folder) -> list[Path]:
    """The file, and the logo that it names, even if that is missing or faulty."""
    with suppress(UsageError):
        if logo := own_file.read(folder.own_settings, folder.domain).hall.logo:
            return [folder.own_settings, logo]
    return [folder.own_settings]


def _tell(level: int, news: str) -> None:
    log.log(level, "%s", news)
    with suppress(OSError):  # The terminal may have been closed.
        print(news, file=sys.stderr, flush=True)
