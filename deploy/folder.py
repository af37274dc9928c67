"""The folder in which `up` keeps a hall. Only its owner can read what is made there."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from tablehall import Failure

DOMAIN = "localhost"
GUESTS = f"guest.{DOMAIN}"
LOOPBACK = "127.0.0.1"


def user_folder(variable: str, default: str) -> Path:
    """Our folder under an XDG base directory, whose specification says to ignore a relative one."""
    base = Path(os.environ.get(variable, ""))
    return (base if base.is_absolute() else Path.home() / default) / "tablehall"


def write_private(path: Path, text: str, *, replace: bool = True) -> None:
    """Writes a file that only its owner can read, and that appears whole or not at all.

    Raises `FileExistsError` if the file exists and `replace` is false.
    """
    make_private(path.parent)
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        if replace:
            path.unlink(missing_ok=True)
        path.hardlink_to(draft.name)


def make_private(folder: Path) -> None:
    """Makes a folder, and any missing parents, that only their owner can enter."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(0o700, exist_ok=True)


class Folder:
    """The paths of a hall's files under `root`, which by default is in the user's data folder."""

    def __init__(self, root: Path | None) -> None:
        self.root = (root or user_folder("XDG_DATA_HOME", ".local/share")).absolute()
        self.log = self.root / "hall.log"
        self.prosody_data = self.root / "prosody"
        self.certificate = self.root / "certificates" / f"{DOMAIN}.crt"
        self.key = self.certificate.with_suffix(".key")
        self.settings = self.root / "generated" / "hall.toml"
        self.prosody_config = self.root / "generated" / "prosody.cfg.lua"

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Makes the folder, and turns an `OSError` in the block, such as a missing permission, into a `Failure`."""
        try:
            make_private(self.root)
            yield
        except OSError as error:
            where = error.filename or self.root
            raise Failure(f"cannot use {where}: {error.strerror}. Mend that, or name another --data.") from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks the folder, or raises a `Failure` if another hall has. The system unlocks it when the process ends."""
        (file := self.root / "hall.lock").touch(0o600)
        with file.open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Failure(f"a hall is already running in {self.root}. Stop it, or name another --data.") from None
            yield
