"""The folder in which `up` keeps a hall. Only its owner can read what is made there."""

import fcntl
import os
import pwd
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components.runtime.private_files import make_private, write_private
from tablehall import Failure, UsageError

LOCALHOST = "localhost"
LOOPBACK = "127.0.0.1"


def user_folder(variable: str, default: str) -> Path:
    """Our folder under an XDG base directory, whose specification says to ignore a relative one."""
    base = Path(os.environ.get(variable, ""))
    return (base if base.is_absolute() else Path.home() / default) / "tablehall"


def user_name(uid: int) -> str:
    """The name of a user of this machine, or the number if it has none, as in a container."""
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


class Folder:
    """The paths of a hall's files under `root`, which by default is in the user's data folder.

    `domain` is for a hall that is about to start. Without it, the domain is the one that the folder remembers.
    """

    def __init__(self, root: Path | None, domain: str | None = None) -> None:
        self.root = (root or user_folder("XDG_DATA_HOME", ".local/share")).absolute()
        self.log = self.root / "hall.log"
        self.lock = self.root / "hall.lock"
        self.database = self.root / "hall.db"
        self.backups = self.root / "backups"
        self.prosody_data = self.root / "prosody"
        self.own_settings = self.root / "settings.toml"
        self.settings = self.root / "generated" / "hall.toml"
        self.prosody_config = self.root / "generated" / "prosody.cfg.lua"
        self.reach = self.root / "generated" / "reach.json"
        self.front_settings = self.root / "generated" / "front.json"
        self.challenges = self.root / "generated" / "acme-challenge"
        """The front answers each of ACME's challenges with the file here that is named by its token."""
        self.own_prosody_config = self.root / "prosody.cfg.lua"
        self.domain_file = self.root / "domain"
        self.flags = self.root / "flags.json"
        self._domain = domain

    @property
    def domain(self) -> str:
        """The domain of the hall's addresses. It is `LOCALHOST` unless the hall is public."""
        return self._domain or self._remembered_domain() or LOCALHOST

    @property
    def guests(self) -> str:
        """The domain on which guests sign in."""
        return f"guest.{self.domain}"

    @property
    def certificate(self) -> Path:
        """The certificate that the hall shows, followed by its chain."""
        return self.root / "certificates" / f"{self.domain}.crt"

    @property
    def key(self) -> Path:
        return self.certificate.with_suffix(".key")

    def check_domain(self) -> None:
        """Raises a `UsageError` if the folder holds a hall with another domain."""
        # A folder that has a database or accounts, but no file that names its domain, holds a hall on localhost.
        is_used = self.database.exists() or (self.prosody_data / LOCALHOST).exists()
        held = self._remembered_domain() or (LOCALHOST if is_used else self.domain)
        if held != self.domain:
            start = "without --domain" if held == LOCALHOST else f"with --domain {held}"
            other = shlex.quote(f"{self.root}-{self.domain}")
            raise UsageError(
                f"{self.root} holds the hall of {held}, whose addresses cannot change. "
                f"Start that {start}, or give the hall of {self.domain} a folder of its own: --data {other}"
            )

    def check_user(self) -> None:
        """Raises a `UsageError` if root is about to write into another user's hall, who could not read those files."""
        trace = next((file for file in (self.database, self.lock) if file.exists()), None)
        if os.geteuid() or not trace or not (uid := trace.stat().st_uid):
            return
        user = user_name(uid)
        take = shlex.join(["chown", "-R", "root:", str(self.root)])
        raise UsageError(
            f"the hall in {self.root} belongs to {user}, who could not read what root writes there. Run this as"
            f" {user}, without sudo. If root is to run the hall from now on: {take}"
        )

    def remember_domain(self) -> None:
        """Binds the folder to its domain, which every address in the database and every account will have."""
        if not self._remembered_domain():
            write_private(self.domain_file, f"{self.domain}\n")

    def _remembered_domain(self) -> str | None:
        try:
            return self.domain_file.read_text("utf-8-sig", "replace").strip()
        except (FileNotFoundError, NotADirectoryError):
            return None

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
        self.lock.touch(0o600)
        with self.lock.open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Failure(f"a hall is already running in {self.root}. Stop it, or name another --data.") from None
            yield
