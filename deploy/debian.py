"""Unpacks packages of Debian or Ubuntu into a folder, without root.

apt checks the distribution's signatures on what it downloads, just as for an installation.
"""

import fcntl
import os
import platform
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from components.runtime.private_files import make_private

Apt = Callable[..., str]
"""Runs apt-get with these arguments, and returns what it prints."""


class CannotUnpack(Exception):
    """apt or dpkg has failed, or the unpacked copy is incomplete."""


def systems() -> list[str]:
    """This system's name, and then those of the systems that it is like."""
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return [platform.system().lower()]
    return [release["ID"], *release.get("ID_LIKE", "").split(), platform.system().lower()]


def unpack(copy: Path, choose: Callable[[Apt], Sequence[str]], finish: Callable[[Path], None]) -> None:
    """Unpacks the packages that `choose` names into `copy`, which appears whole or not at all.

    Before it does, `finish` is given the unpacked tree to check or to change.
    """
    with _work_folder(copy.parent) as work:
        if copy.exists():  # Another hall has unpacked it meanwhile.
            return
        try:
            _download(work, choose)
        except CannotUnpack:  # The system's package lists are empty or stale, and only root may refresh those.
            (work / "lists" / "partial").mkdir(parents=True)
            own_lists = ["-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}"]
            _run(work, "apt-get", *own_lists, "update", check=False)  # One broken source need not matter.
            _download(work, choose, *own_lists)
        tree = work / "tree"
        for package in work.glob("*.deb"):
            _run(work, "dpkg", "-x", str(package), str(tree))
        finish(tree)
        tree.rename(copy)


@contextmanager
def _work_folder(cache: Path) -> Iterator[Path]:
    """An empty folder, for one process at a time. Its name is fixed, so a killed download leaves no litter."""
    make_private(cache)
    work = cache / "unpacking"
    with ExitStack() as stack:
        stack.callback(os.close, lock := os.open(cache, os.O_RDONLY))
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(work, ignore_errors=True)
        make_private(work)
        stack.callback(shutil.rmtree, work, ignore_errors=True)
        yield work


def _download(work: Path, choose: Callable[[Apt], Sequence[str]], *options: str) -> None:
    def apt(*words: str) -> str:
        return _run(work, "apt-get", *options, *words)

    apt("download", *choose(apt))


def _run(work: Path, *words: str, check: bool = True) -> str:
    untranslated = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(words, cwd=work, env=untranslated, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if check and done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise CannotUnpack(f"{words[0]}: {last_line}")
    return done.stdout
