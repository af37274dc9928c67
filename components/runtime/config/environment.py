"""Reads settings from environment variables.

For example, `xmpp.secret` comes from TABLEHALL_XMPP_SECRET, or from the file that TABLEHALL_XMPP_SECRET_FILE names.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from components.runtime.config.value_file import read_value
from tablehall import UsageError

PREFIX = "TABLEHALL_"


def variable(setting: tuple[str, ...]) -> str:
    """The name of the variable for a setting's path, such as `("xmpp", "secret")`."""
    return PREFIX + "_".join(setting).upper()


def has_settings(model: type[BaseModel]) -> bool:
    """Whether any variable gives one of the model's settings."""
    return any(os.environ[name] for name in _ours([setting for setting, _ in _settings(model)]))


def clear() -> None:
    """Unsets every TABLEHALL_ variable. Meant for another hall, one would override the settings that `up` writes."""
    for name in [name for name in os.environ if name.startswith(PREFIX)]:
        del os.environ[name]


def overlay(written: dict[str, Any], model: type[BaseModel]) -> dict[tuple[str, ...], str]:
    """Overrides `written`, the parsed settings file, in place with the environment's values.

    Returns the name of the variable that gave each overridden setting. Raises `UsageError` for a variable that is
    misspelt or cannot be read.
    """
    settings, sources = dict(_settings(model)), {}
    _refuse_misspellings(list(settings))
    for setting, is_list in settings.items():
        if found := _read(variable(setting)):
            sources[setting], text = found
            section = written
            for name in setting[:-1]:
                section = section.setdefault(name, {})
            if isinstance(section, dict):  # Otherwise the file is wrong, and validation says so.
                section[setting[-1]] = text.replace(",", " ").split() if is_list else text
    return sources


def keys(model: type[BaseModel]) -> list[str]:
    """The name of each setting in the model, such as "xmpp.secret"."""
    return [".".join(setting) for setting, _ in _settings(model)]


def _settings(model: type[BaseModel]) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Yields the path of each setting in the model, and whether its value is a list."""
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        if section := next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None):
            yield from (((name, *inner), is_list) for inner, is_list in _settings(section))
        else:
            yield (name,), get_origin(field.annotation) is tuple


def _ours(settings: list[tuple[str, ...]]) -> list[str]:
    """The variables that are named after a section or a setting. Others, such as a bot's password, are not ours."""
    stems = tuple(variable(setting[:1]) + "_" for setting in settings)
    return sorted(name for name in os.environ if f"{name}_".startswith(stems))


def _refuse_misspellings(settings: list[tuple[str, ...]]) -> None:
    known = {variable(setting) for setting in settings}
    for name in _ours(settings):
        if name.removesuffix("_FILE") not in known:
            raise UsageError(f"the variable {name} names no setting. Mend or unset it.")


def _read(name: str) -> tuple[str, str] | None:
    """Reads a variable or its `_FILE` form. Returns the name of the one that is set and the value, or None.

    An empty variable counts as unset, because Docker Compose passes one that has no value as empty.
    """
    text, file = os.environ.get(name), os.environ.get(f"{name}_FILE")
    if text and file:
        raise UsageError(f"both {name} and {name}_FILE are set. Unset one of them.")
    if not file:
        return (name, text) if text else None
    # The file's name is never shown, in case the secret itself was put there.
    return f"{name}_FILE", read_value(Path(file), f"the file that {name}_FILE names")
