"""Makes a backup's file appear whole and on the disk, or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tablehall import Failure, UsageError

PREFIX = ".backup-"
"""The start of the name of a folder that holds unfinished work."""


@contextmanager
def drafted(file: Path) -> Iterator[Path]:
    """Yields an empty file, alone in a private folder, which becomes `file` if the block succeeds.

    Only its owner can read it, and it never replaces another. An `OSError` becomes a `Failure`.
    """
    if os.path.lexists(file):
        raise UsageError(f"{file} exists, and is left as it is. Name a new file.")
    try:
        with TemporaryDirectory(dir=file.absolute().parent, prefix=PREFIX) as folder:
            (draft := Path(folder, "draft")).touch(0o600)
            yield draft
            flush(draft)
            draft.replace(file)
    except OSError as error:
        raise Failure(f"cannot write {file}: {error.strerror}. Mend that, or name another file.") from None


def flush(file: Path) -> None:
    """Waits until the file is on the disk. On macOS a plain fsync leaves it in the drive's cache."""
    with file.open("rb") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl  # Windows lacks it.

            with suppress(OSError):  # Some file systems cannot do more than fsync.
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)
