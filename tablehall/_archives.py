"""Unpacks compressed files and ZIP archives while they are read, with nothing written to disk."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from xopen import xopen

from tablehall._failure import UsageError

COMPRESSED = ("gz", "bz2", "xz", "zst")
_ENCRYPTED = 0x1  # The bit among a member's flags, by ZIP's APPNOTE §4.4.4


def inner_suffix(name: str) -> str:
    """The suffix that tells what a file holds: `pgn` for both `club.PGN` and `club.pgn.gz`."""
    path = PurePath(name.lower())
    return (PurePath(path.stem) if path.suffix[1:] in COMPRESSED else path).suffix[1:]


def unpacked(file: IO[bytes]) -> io.BufferedReader:
    """A file's bytes, decompressed if need be. Opening or reading a damaged one raises a `UsageError`."""
    with _unpacking():
        return io.BufferedReader(_Checked(xopen(file, "rb", threads=0)))


class ZipArchive:
    """A ZIP archive. Its methods raise a `UsageError` for what cannot be unpacked."""

    def __init__(self, file: IO[bytes]) -> None:
        with _unpacking():
            self._zip = ZipFile(file)

    @property
    def members(self) -> list[ZipInfo]:
        """Its files, without folders or the `._` file of attributes that macOS adds for each."""
        listed = self._zip.infolist()
        return [one for one in listed if not one.is_dir() and not PurePath(one.filename).name.startswith("._")]

    def open(self, member: ZipInfo) -> IO[bytes]:
        if member.flag_bits & _ENCRYPTED:
            raise UsageError("is locked with a password. Unpack the archive, and name the files from it.")
        with _unpacking():
            return self._zip.open(member)


class _Checked(io.RawIOBase):
    """A stream that turns a decompressor's errors into a `UsageError`, so that they do not look like bad records."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _unpacking():
            return int(self._stream.readinto(buffer))

    def close(self) -> None:
        self._stream.close()
        super().close()


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each decompressor has errors of its own, and which one runs depends on the platform.
        raise UsageError(
            f"cannot be unpacked ({error}). It is damaged or cut short, or is not what its name says. "
            "Download it again, or unpack it with the program that made it."
        ) from error
