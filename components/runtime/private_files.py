"""Writes files and makes folders that only their owner can read."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile


def write_private(path: Path, content: str | bytes, *, replace: bool = True) -> None:
    """Writes a file in one step, so that a reader finds the old one or the new one, even after a power cut.

    Makes any missing folders. Raises `FileExistsError` if the file exists and `replace` is false.
    """
    make_private(path.parent)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        try:
            draft.write(content.encode() if isinstance(content, str) else content)
            draft.flush()
            os.fsync(draft.fileno())
            (os.replace if replace else os.link)(draft.name, path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def make_private(folder: Path) -> None:
    """Makes a folder, and any missing parents, that only their owner can enter."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
