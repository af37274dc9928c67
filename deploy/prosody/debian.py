"""A copy of the Prosody that Debian or Ubuntu packages, with its Lua and its libraries, and how to start it."""

import os
import re
from functools import partial
from pathlib import Path

from deploy import debian
from deploy.debian import Apt, CannotUnpack
from deploy.prosody.lua import string

# Of all that Prosody depends on, these may be missing from a system that runs apt and Python.
_NEEDED = re.compile(
    r"^Inst ((?:prosody|lua|lib(?:lua|icu|idn|expat|readline|unbound|event|hogweed|nettle|gmp))\S*)", re.MULTILINE
)
_PACKAGES = ("prosody", "lua-unbound")  # Prosody only recommends the resolver with which it finds other servers.
_BUILT_IN_PATH = re.compile(r"^(CFG_[A-Z]+)\s*=\s*'/([^']*)'", re.MULTILINE)
_LAUNCHER = "usr/bin/prosody"


def unpack(copy: Path) -> None:
    """Downloads Prosody and its libraries, and unpacks them into `copy`, which appears whole or not at all."""
    debian.unpack(copy, _needed, partial(_move_paths, copy=copy))


def has_resolver(copy: Path) -> bool:
    """Whether the copy has lua-unbound. A copy from an older version of Tablehall may lack it."""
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


def _needed(apt: Apt) -> list[str]:
    """The packages of Prosody, and of the dependencies that `_NEEDED` matches."""
    nothing_installed = ["-o", f"Dir::State::status={os.devnull}", "--no-install-recommends"]
    return _NEEDED.findall(apt(*nothing_installed, "--simulate", "install", *_PACKAGES))


def _move_paths(tree: Path, copy: Path) -> None:
    """Has the launcher look for Prosody's files in the copy."""
    launcher = (tree / _LAUNCHER).read_text("utf-8")
    moved = _BUILT_IN_PATH.sub(lambda path: f"{path[1]}={string(copy / path[2])}", launcher)
    (tree / _LAUNCHER).write_text(moved, "utf-8")
