"""What `up` does with the club's `settings.toml`: it checks the file at the start, and again whenever it is saved."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from components.runtime.accounts.store import AccountStore
from components.runtime.config import own_file
from components.runtime.config.settings import OwnFiles
from components.runtime.config.watching import STILL_IN_FORCE, changes
from deploy.folder import Folder
from deploy.logs import tell_operator
from tablehall import UsageError
from tablehall.wire import address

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


def warning(folder: Folder) -> str:
    """What to say of administrators who have no account, as after a slip in a name. Empty if all have one."""
    store = AccountStore(folder.prosody_data, folder.domain)
    admins = own_file.read(folder.own_settings, folder.domain).admins
    names = [address.local(jid) for jid in admins if address.domain(jid) == folder.domain]
    if not (absent := [name for name in names if not store.has(name)]):
        return ""
    return (
        f"'admins' names {' and '.join(absent)}, but this hall has no such account. "
        "Check the spelling, or make the account with a link from `tablehall account invite --admin`."
    )


async def follow(folder: Folder) -> None:
    """Accepts each saved change to the file or its logo, or tells the operator why not, until cancelled."""
    watched, complaint = _edited_files(folder), ""
    await _warn(folder)
    async for _ in changes(watched):
        if watched != (named := await asyncio.to_thread(_edited_files, folder)):
            watched[:] = named  # That counts as a change too, so the next turn comes at once.
            continue
        try:
            is_changed = await asyncio.to_thread(own_file.accept, _files(folder), folder.domain)
        except (UsageError, OSError) as fault:
            if complaint != (complaint := f"Not taken up: {fault} {STILL_IN_FORCE}"):
                tell_operator(complaint, logging.ERROR)
        else:
            if is_changed or complaint:
                tell_operator(f"Took up the settings in {folder.own_settings}", logging.INFO)
                await _warn(folder)
            complaint = ""


async def _warn(folder: Folder) -> None:
    with suppress(UsageError, OSError):  # The file has been saved again, and gets a turn of its own.
        if text := await asyncio.to_thread(warning, folder):
            tell_operator(f"Warning: {text}")


def _edited_files(folder: Folder) -> list[Path]:
    """The file, and the logo that it names, even if that is missing or faulty."""
    with suppress(UsageError):
        if logo := own_file.read(folder.own_settings, folder.domain).hall.logo:
            return [folder.own_settings, logo]
    return [folder.own_settings]
