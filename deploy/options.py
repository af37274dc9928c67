"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from components.runtime.config import environment
from components.runtime.config.settings import Settings
from tablehall import UsageError

Config = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The settings file. TABLEHALL_ variables override it.")
]
Data = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where the hall is kept.", show_default="~/.local/share/tablehall"),
]


def means_settings(data: Path | None, config: Path | None) -> bool:
    """Whether the hall is one that settings describe, and not one that `up` keeps in a folder."""
    if data and config:
        raise UsageError("--data and --config name two halls. Use --data for one that `up` runs, and else --config.")
    return not data and (config is not None or environment.has_settings(Settings))
