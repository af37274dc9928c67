"""The command that last started a folder's hall, which `restore` and `doctor` give back to the operator."""

import json
import shlex

from components.runtime.private_files import write_private
from deploy.folder import LOCALHOST, Folder


def remember(folder: Folder, flags: list[str]) -> None:
    """Stores the flags of a start that has succeeded, other than `--domain` and `--data`."""
    write_private(folder.flags, json.dumps(flags) + "\n")


def recall(folder: Folder) -> str:
    """The command for a shell. If no record of the flags can be read, it has only the domain and the folder."""
    domain = [] if folder.domain == LOCALHOST else ["--domain", folder.domain]
    return shlex.join(["tablehall", "up", *domain, *_flags(folder), "--data", str(folder.root)])


def _flags(folder: Folder) -> list[str]:
    try:
        flags = json.loads(folder.flags.read_bytes())
    except (OSError, ValueError):
        return []
    is_sound = isinstance(flags, list) and all(isinstance(flag, str) and flag.isprintable() for flag in flags)
    return list(flags) if is_sound else []
