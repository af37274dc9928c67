"""Reads the secrets that neither the settings nor the environment give, from the folder `secrets` beside the settings.

So every command that is given `--config` finds them, and not only the services that systemd hands them to.
"""

from pathlib import Path
from typing import Any

from tablehall import UsageError

FOLDER = "secrets"


def fill_in(written: dict[str, Any], beside: Path) -> None:
    """Adds the missing secrets to `written`, the parsed settings. Raises a `UsageError` for a file that will not do."""
    for name, key, is_required in ("xmpp", "secret", True), ("house", "password", False):
        section = written.get(name, {} if is_required else None)
        if isinstance(section, dict) and key not in section and (secret := _read(beside / FOLDER / name)):
            written[name] = section | {key: secret}


def _read(file: Path) -> str | None:
    try:
        text = file.read_text("utf-8-sig").rstrip("\r\n")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}. Run this as root, or let this user read it.") from None
    except UnicodeDecodeError:
        raise UsageError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    if not text:
        raise UsageError(f"{file} is empty. Write the secret in it.")
    return text
