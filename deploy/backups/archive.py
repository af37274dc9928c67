"""A backup of the whole folder in which `up` keeps a hall: a ZIP file of the folder's files, and a manifest."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, ValidationError

from deploy.backups import drafts, kinds, logo, owners, sqlite
from deploy.backups.database import write_backup
from deploy.backups.owners import Owner
from deploy.backups.sessions import delete_sessions
from deploy.folder import Folder
from tablehall import Failure, UsageError

FORMAT = 1
MANIFEST = "tablehall-backup.json"
# All else is taken, so that a new kind of file is covered without being named here.
_NOT_KEPT = ("generated", "backups", "lost+found", "*.log", "*.log.[0-9]", "*.lock", "*.backup", f"{drafts.PREFIX}*")
_LARGEST_MANIFEST = 65536


class _AnyManifest(BaseModel):
    """What the manifests of all formats have."""

    format: int


class Manifest(_AnyManifest):
    """What a backup says of itself."""

    made: AwareDatetime
    owner: str
    files: int
    """The number of other entries. ZIP has no checksum of its list, in which a fault could hide some."""


def pack(folder: Folder, file: Path) -> list[Path]:
    """Writes the hall, which may be running, to a new file.

    Returns the links that are left out. Following one that leads out of the folder would let the hall's user put any
    file that root can read into root's backup.
    """
    if not os.path.isfile(folder.database):  # noqa: PTH113 - `Path.is_file` raises in another user's folder.
        raise UsageError(f"{folder.root} holds no hall that you can read. Name its folder with --data.")
    made, owner, left_out = datetime.now(UTC), Owner.of(folder.root).name, []
    with drafts.drafted(file) as draft, ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        # The database comes first, so that everyone whom it knows has an account in the backup.
        write_backup(sqlite.url_of(folder.database), copy := draft.with_name("database"))
        archive.write(copy, folder.database.name)
        for name, content in (rewritten := logo.brought_inside(folder)).items():
            archive.writestr(name, content)
        for path in _walk(folder.root):
            name = path.relative_to(folder.root).as_posix()
            if name in (MANIFEST, *rewritten) or name.partition("-")[0] == folder.database.name:
                continue
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(folder.root.resolve())):
                left_out.append(path)
            elif path.is_file():
                with _reading(path):
                    archive.write(path, name)
        manifest = Manifest(format=FORMAT, made=made, owner=owner, files=len(archive.namelist()))
        archive.writestr(MANIFEST, manifest.model_dump_json())
    return left_out


def size(folder: Folder) -> int:
    """The bytes that a backup would hold, before they are compressed."""
    total = 0
    for path in _walk(folder.root):
        with _reading(path):
            total += path.stat().st_size
    return total


def _walk(folder: Path, *, top: bool = True) -> Iterator[Path]:
    """Yields all but folders. Names are judged only at the top, since an account may be called anything."""
    with _reading(folder):
        for path in sorted(folder.iterdir()):
            if path.name.startswith(drafts.PREFIX) or (top and not _is_kept(path)):
                continue
            if path.is_dir() and not path.is_symlink():
                yield from _walk(path, top=False)
            else:
                yield path


def _is_kept(path: Path) -> bool:
    return not any(fnmatch(path.name, pattern) for pattern in _NOT_KEPT)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Passes over what the running hall has just deleted, and names what cannot be taken."""
    try:
        with suppress(FileNotFoundError):
            yield
    except PermissionError:
        raise Failure(f"cannot read {path}. Give it to the hall's user, or move it out of the folder.") from None
    except UnicodeEncodeError:
        raise Failure(f"the name {os.fsencode(path)!r} is not UTF-8. Rename that file.") from None


def unpack(file: Path, folder: Folder, asked_owner: str | None) -> tuple[Manifest, Owner]:
    """Restores a hall into a folder that holds none. Nothing is put in place until all is unpacked and checked."""
    with _opened(file) as archive:
        manifest = _manifest(archive, file)
        names = _names(archive, file)
        if len(names) < manifest.files or folder.database.name not in names:
            raise kinds.damaged(file)
        owner = owners.choose(folder.root, asked_owner, manifest.owner)
        try:
            owner.make_folder(folder.root)
            with folder.locked():
                owner.take(folder.lock)
                _refuse_hall(folder)
                _refuse_without_room(archive, folder)
                with TemporaryDirectory(dir=folder.root, prefix=drafts.PREFIX) as draft:
                    _extract(archive, names, Path(draft), owner)
                    sqlite.check(database := Path(draft, folder.database.name), file)
                    delete_sessions(sqlite.url_of(database))
                    for path in list(Path(draft).iterdir()):
                        path.rename(folder.root / path.name)
                owner.take(folder.root)
        except OSError as error:
            raise Failure(f"cannot restore to {folder.root}: {error.strerror}. Mend that, and try again.") from None
    return manifest, owner


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(file) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):  # ZIP's own errors vary.
        raise kinds.damaged(file) from None


def _manifest(archive: ZipFile, file: Path) -> Manifest:
    try:
        with archive.open(MANIFEST) as entry:
            text = entry.read(_LARGEST_MANIFEST)
        if _AnyManifest.model_validate_json(text).format > FORMAT:
            raise kinds.newer(file)
        return Manifest.model_validate_json(text)
    except (KeyError, ValidationError):
        raise kinds.foreign(file) from None


def _names(archive: ZipFile, file: Path) -> list[str]:
    """The files to restore. Raises `UsageError` if one would lie outside the folder, or is one that `pack` omits."""
    names = [each.filename for each in archive.infolist() if not each.is_dir() and each.filename != MANIFEST]
    for name in names:
        parts = name.split("/")
        if {"", ".", ".."} & set(parts) or not _is_kept(Path(parts[0])):
            raise UsageError(f"{file} holds {name!r}, which no backup does, so nothing is restored. Take another.")
    return names


def _refuse_hall(folder: Folder) -> None:
    if found := sorted(path.name for path in folder.root.iterdir() if _is_kept(path)):
        held = f"the hall of {folder.domain}" if folder.database.exists() else found[0]
        raise Failure(
            f"{folder.root} is not empty (it has {held}), and is left as it is. "
            "Move that folder aside, or name a new one with --data."
        )


def _refuse_without_room(archive: ZipFile, folder: Folder) -> None:
    needed, free = sum(each.file_size for each in archive.infolist()), shutil.disk_usage(folder.root).free
    if needed > free:
        raise Failure(f"the hall needs {needed / 1e6:,.0f} MB, and {folder.root} has {free / 1e6:,.0f}. Make room.")


def _extract(archive: ZipFile, names: list[str], draft: Path, owner: Owner) -> None:
    """Writes each entry as a plain, private file, whatever mode or type it claims."""
    for name in names:
        owner.make_folder((path := draft / name).parent)
        path.touch(0o600)
        with archive.open(name) as packed, path.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        drafts.flush(path)
        owner.take(path)
