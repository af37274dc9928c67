"""Reads the secrets that neither the settings nor the environment give, from the folder `secrets` beside the settings.

So every command that is given `--config` finds them, and not only the services that systemd hands them to.
"""

from pathlib import Path
from typing import Any

from components.runtime.config.value_file import read_value

FOLDER = "secrets"


def fill_in(written: dict[str, Any], beside: Path) -> None:
    """Adds the missing secrets to `written`, the parsed settings. Raises a `UsageError` for a file that will not do."""
    for name, key, is_required in ("xmpp", "secret", True), ("house", "password", False):
        section = written.get(name, {} if is_required else None)
        if isinstance(section, dict) and key not in section:
            file = beside / FOLDER / name
            if secret := read_value(file, str(file), is_optional=True):
                written[name] = section | {key: secret}
