"""Tells the kinds of backup apart by their first bytes, since a file's name may be anything."""

from enum import Enum
from pathlib import Path

from tablehall import UsageError


class Kind(Enum):
    """A kind of backup. Its value is how such a file begins."""

    FOLDER = b"PK\x03\x04"
    SQLITE = b"SQLite format 3\x00"
    POSTGRESQL_DUMP = b"PGDMP"
    POSTGRESQL_SCRIPT = b"\\set ON_ERROR_STOP on\n"


def kind_of(file: Path) -> Kind:
    """Raises `UsageError` if the file cannot be read, or begins as no backup does."""
    try:
        with file.open("rb") as opened:
            start = opened.read(32)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}. Name a file that 'tablehall backup' wrote.") from None
    for kind in Kind:
        if start.startswith(kind.value):
            return kind
    if any(kind.value.startswith(start) for kind in Kind):
        raise damaged(file)
    raise foreign(file)


def foreign(file: Path) -> UsageError:
    return UsageError(
        f"{file} is not a backup of a hall. Name a file as 'tablehall backup' wrote it, not packed or converted."
    )


def damaged(file: Path) -> UsageError:
    return UsageError(f"{file} is cut short or damaged, so nothing is restored. Copy it again, or take an older one.")


def newer(file: Path) -> UsageError:
    return UsageError(f"{file} was made by a newer Tablehall, so nothing is restored. Upgrade Tablehall first.")
