"""A copy of the Prosody that Debian or Ubuntu packages, unpacked into a folder without root.

apt checks the distribution's signatures on what it downloads, just as for an installation.
"""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.folder import make_private
from deploy.prosody.lua import string

# Of all that Prosody depends on, these may be missing from a system that runs apt and Python.
_NEEDED = re.compile(
    r"^Inst ((?:prosody|lua|lib(?:lua|icu|idn|expat|readline|unbound|event|hogweed|nettle|gmp))\S*)", re.MULTILINE
)
_PACKAGES = ("prosody", "lua-unbound")  # Prosody only recommends the resolver with which it finds other servers.
_BUILT_IN_PATH = re.compile(r"^(CFG_[A-Z]+)\s*=\s*'/([^']*)'", re.MULTILINE)
_LAUNCHER = "usr/bin/prosody"


class CannotUnpack(Exception):
    """apt or dpkg has failed, or the unpacked copy is incomplete."""


def unpack(copy: Path) -> None:
    """Downloads Prosody and its libraries, and unpacks them into `copy`, which appears whole or not at all."""
    make_private(copy.parent)
    with TemporaryDirectory(dir=copy.parent) as name:
        work, tree = Path(name), Path(name, "tree")
        try:
            _download(work)
        except CannotUnpack:  # The system's package lists are empty or stale, and only root may refresh those.
            (work / "lists" / "partial").mkdir(parents=True)
            own_lists = ["-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}"]
            _run(work, "apt-get", *own_lists, "update", check=False)  # One broken source need not matter.
            _download(work, *own_lists)
        for package in work.glob("*.deb"):
            _run(work, "dpkg", "-x", str(package), str(tree))
        launcher = (tree / _LAUNCHER).read_text("utf-8")
        moved = _BUILT_IN_PATH.sub(lambda path: f"{path[1]}={string(copy / path[2])}", launcher)
        (tree / _LAUNCHER).write_text(moved, "utf-8")
        try:
            tree.rename(copy)
        except OSError:
            if not copy.exists():  # Otherwise another hall has unpacked it meanwhile.
                raise


def has_resolver(copy: Path) -> bool:
    """Whether the copy has lua-unbound. One that an earlier Tablehall unpacked does not."""
    return any(copy.glob("usr/lib/*-linux-*/lua/*/lunbound.so"))


def command(copy: Path) -> list[str]:
    """The command that starts the unpacked Prosody, with its own Lua and libraries."""
    lua = max(copy.glob("usr/bin/lua5.?"), default=None)
    if lua is None:
        raise CannotUnpack(f"{copy} is incomplete, so delete it")
    version = lua.name.removeprefix("lua")
    libraries = [str(path) for path in copy.glob("usr/lib/*-linux-*")]
    return [
        "/usr/bin/env",
        f"LUA_PATH={copy}/usr/share/lua/{version}/?.lua",
        f"LUA_CPATH={';'.join(f'{path}/lua/{version}/?.so' for path in libraries)}",
        f"LD_LIBRARY_PATH={':'.join(libraries)}",
        str(lua),
        str(copy / _LAUNCHER),
    ]


def _download(work: Path, *options: str) -> None:
    """Downloads the packages of Prosody and of the dependencies that `_NEEDED` matches into `work`."""
    nothing_installed = ["-o", f"Dir::State::status={os.devnull}", "--no-install-recommends"]
    plan = _run(work, "apt-get", *options, *nothing_installed, "--simulate", "install", *_PACKAGES)
    _run(work, "apt-get", *options, "download", *_NEEDED.findall(plan))


def _run(work: Path, *words: str, check: bool = True) -> str:
    untranslated = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(words, cwd=work, env=untranslated, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if check and done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise CannotUnpack(f"{words[0]}: {last_line}")
    return done.stdout
