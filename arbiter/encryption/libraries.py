"""Imports OMEMO's libraries when someone first needs them, so that a hall where nobody does is spared their memory."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING, Any

_CIPHER = "arbiter.encryption.cipher"


class _Lazy:
    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(_CIPHER), name)


if TYPE_CHECKING:
    from arbiter.encryption import cipher as cipher
else:
    cipher = _Lazy()


async def import_libraries() -> None:
    """Is awaited before `cipher` is first used. It works in a thread, so that games go on meanwhile."""
    await asyncio.to_thread(import_module, _CIPHER)
