"""Who is to own restored files. Files that root made for itself would be closed to the user who runs the hall."""

import os
import pwd
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from deploy.folder import user_name
from tablehall import UsageError

ROOT = 0


class Owner(NamedTuple):
    uid: int
    gid: int

    @classmethod
    def of(cls, path: Path) -> Self:
        """The owner of the path or, if it does not exist yet, of the nearest folder above it."""
        status = next(each for each in (path, *path.parents) if each.exists()).stat()
        return cls(status.st_uid, status.st_gid)

    @classmethod
    def named(cls, name: str) -> Self:
        """Raises `KeyError` if this machine has no such user."""
        user = pwd.getpwuid(int(name)) if name.isdecimal() else pwd.getpwnam(name)
        return cls(user.pw_uid, user.pw_gid)

    @property
    def name(self) -> str:
        return user_name(self.uid)

    def take(self, path: Path) -> None:
        """Becomes the owner of one file or folder. Only root can give one away, and nobody else needs to."""
        if os.geteuid() == ROOT:
            os.chown(path, self.uid, self.gid, follow_symlinks=False)

    def make_folder(self, folder: Path) -> None:
        """Makes a private folder of this owner's, and any missing parents."""
        if not folder.is_dir():
            self.make_folder(folder.parent)
            folder.mkdir(0o700)
            self.take(folder)


def choose(place: Path, asked: str | None, former: str | None = None) -> Owner:
    """The owner for what is restored at `place`.

    Under root it is the user `asked` for, or else the owner of the place, or where that is root the `former` owner.
    """
    me = Owner(os.geteuid(), os.getegid())
    if asked is not None:
        try:
            owner = Owner.named(asked)
        except (KeyError, ValueError):
            raise UsageError(f"this machine has no user {asked!r}. Make that user, or name another --owner.") from None
        if me.uid not in (ROOT, owner.uid):
            raise UsageError(f"only root can restore for another user. Run this as root, or as {asked}.")
        return owner
    if me.uid != ROOT:
        return me
    if (owner := Owner.of(place)).uid == ROOT and former:
        with suppress(KeyError, ValueError):
            return Owner.named(former)
    return owner
