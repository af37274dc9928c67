"""Takes the club's logo along when its settings name a place that a restored hall may not have."""

from pathlib import Path

import tomlkit

from components.runtime.config import own_file
from components.runtime.config.logo import read_logo
from deploy.folder import Folder
from tablehall import UsageError
from tablehall.toml_file import TomlFile


def brought_inside(folder: Folder) -> dict[str, bytes]:
    """The logo, and settings that find it in the folder, by their names in a backup. Empty if it is there already."""
    try:
        logo = own_file.read(folder.own_settings, folder.domain).hall.logo
        if logo is None:
            return {}
        document = tomlkit.parse(TomlFile(folder.own_settings).source)
        written = Path(document.unwrap()["hall"]["logo"])
        if not written.is_absolute() and logo.resolve() == folder.root.resolve() / written:
            return {}
        picture = read_logo(logo).data
    except UsageError:  # The settings are then taken as they are, and `up` says what is wrong with them.
        return {}
    name = f"restored-logo{logo.suffix}"
    document.setdefault("hall", {})["logo"] = name
    return {name: picture, folder.own_settings.name: tomlkit.dumps(document).encode()}
