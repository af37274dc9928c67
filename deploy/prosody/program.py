"""Finds a Prosody to run: the one on PATH, or else a copy that is unpacked from the distribution's packages."""

import shutil
import sys
from pathlib import Path

from deploy.debian import CannotUnpack, systems
from deploy.folder import user_folder
from deploy.prosody import debian
from tablehall import Failure

_INSTALL = {
    "debian": "sudo apt-get update && sudo apt-get install prosody",
    "fedora": "sudo dnf install prosody",
    "rhel": "sudo dnf install epel-release && sudo dnf install prosody",
    "arch": "sudo pacman -S prosody",
    "alpine": "doas apk add prosody",
    "suse": "sudo zypper install prosody",
    "gentoo": "sudo emerge net-im/prosody",
    "void": "sudo xbps-install prosody",
    "nixos": "nix-env -iA nixos.prosody",
    "darwin": "brew tap prosody/prosody && brew install prosody",
    "freebsd": "pkg install prosody",
    "openbsd": "doas pkg_add prosody",
}


def find(*, federating: bool = False) -> list[str]:
    """The command that starts Prosody. Raises a `Failure` that says how to install it if there is none."""
    if installed := shutil.which("prosody"):
        return [installed]
    trouble = ""
    if "debian" in systems():
        copy = user_folder("XDG_CACHE_HOME", ".cache") / "prosody"
        try:
            if not copy.exists():
                print(f"Prosody is not installed, so a copy is being unpacked into {copy}.", file=sys.stderr)
                debian.unpack(copy)
            return debian.command(_with_resolver(copy) if federating else copy)
        except (OSError, CannotUnpack) as error:
            trouble = f", and a copy could not be unpacked ({error})"
    raise Failure(f"the XMPP server Prosody is not installed{trouble}. {advice(systems())}")


def _with_resolver(copy: Path) -> Path:
    """The copy if it has lua-unbound, or else a newer one beside it, since another hall may run from the old."""
    if debian.has_resolver(copy):
        return copy
    newer = copy.with_name("prosody-with-resolver")
    try:
        if not newer.exists():
            print(f"Federation needs lua-unbound, so a newer Prosody is being unpacked into {newer}.", file=sys.stderr)
            debian.unpack(newer)
    except (OSError, CannotUnpack) as error:
        print(f"Warning: that failed ({error}), so other servers may not be found.", file=sys.stderr)
        return copy
    return newer


def advice(names: list[str]) -> str:
    """A sentence on how to install Prosody, for the first of these systems that is known."""
    known = next((_INSTALL[system] for system in names if system in _INSTALL), None)
    return f"Install it with: {known}" if known else "Install it as https://prosody.im/download/ describes."
