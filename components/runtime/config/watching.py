"""Notices that a settings file has been saved, and keeps a running service's settings current."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from components.runtime.config.own import OWN_KEYS
from components.runtime.config.settings import Settings, load
from tablehall import UsageError

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25
SETTLE_SECONDS = 0.1
STILL_IN_FORCE = "The last good settings stay in force."

_Stamps = dict[Path, tuple[int, ...] | None]


def _stamps(files: Iterable[Path]) -> _Stamps:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> tuple[int, ...] | None:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


async def changes(files: list[Path]) -> AsyncIterator[None]:
    """Yields once at first, for what was saved during the start, and then whenever one of the files has changed.

    It waits until they are still, since an editor may empty or remove a file before it writes it. Polling works on
    every file system, and through a replaced link. The caller may change the list meanwhile.
    """
    seen: _Stamps | None = None
    while True:
        if (now := _stamps(files)) == seen:
            await asyncio.sleep(POLL_SECONDS)
            continue
        await asyncio.sleep(SETTLE_SECONDS)
        if _stamps(files) == now:
            seen = now
            yield


def _files(settings: Settings, file: Path | None) -> list[Path]:
    saved = settings.own_settings.accepted if settings.own_settings else file
    return [path for path in (saved, settings.hall.logo) if path]


async def keep_current(settings: Settings, file: Path | None) -> None:
    """Has `settings` take up each change to the club's own settings, until cancelled. `file` is the `--config`."""
    if file and not await asyncio.to_thread(file.is_file):  # A pipe, such as /dev/stdin, can be read only once.
        return
    watched = _files(settings, file)
    async for _ in changes(watched):
        try:
            saved = await asyncio.to_thread(load, file)
            settings.take_up(saved)
        except UsageError as fault:
            log.error("%s %s", fault, STILL_IN_FORCE)
        except Exception:
            log.exception("Could not take up the saved settings.")
        else:
            watched[:] = _files(settings, file)
            fixed = (key for key in Settings.model_fields if key not in OWN_KEYS)
            if waiting := [repr(key) for key in fixed if getattr(saved, key) != getattr(settings, key)]:
                log.warning("The change to %s takes effect when this service is restarted.", ", ".join(waiting))
