"""Imports a class or a function that an author names as `module:Class` or `path/to/file.py:Class`."""

import hashlib
import importlib
import importlib.util
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from tablehall._refusal import Refusal

SPELLING = "module:Class or path/to/file.py:Class"


def split_reference(reference: str) -> tuple[str, str]:
    """A reference's module or file, and the name in it. Raises `Refusal` if it is malformed or its file is missing."""
    source, _, name = reference.rpartition(":")
    if not name.isidentifier() or not (source.endswith(".py") or all(map(str.isidentifier, source.split(".")))):
        raise Refusal("malformed", f'"{reference}" names no class. Write it as {SPELLING}.')
    if source.endswith(".py") and not Path(source).expanduser().is_file():
        raise Refusal("not-found", f'There is no file "{source}". Give its path from the current folder.')
    return source, name


@cache
def load_maker(reference: str) -> Callable[..., object]:
    """Imports the class or the function that a reference names, or raises a `Refusal`.

    This runs the author's code, so a reference must never come from the network.
    """
    source, name = split_reference(reference)
    module = load_module(source)
    found: object = getattr(module, name, None)
    if not callable(found):
        own = [key for key, it in vars(module).items() if isinstance(it, type) and it.__module__ == module.__name__]
        choices = f" Choose from: {', '.join(own)}." if own else ""
        raise Refusal("not-found", f'There is no class "{name}" in {source}.{choices}')
    return found


def load_module(source: str) -> ModuleType:
    """Imports an author's module or file, or raises a `Refusal`."""
    try:
        return _run_file(Path(source).expanduser().resolve()) if source.endswith(".py") else _import(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise Refusal("not-found", f'There is no module "{source}". Install it, or write {SPELLING}.') from error
        raise Refusal("malformed", f"Importing {source} raised {describe(error)}") from error


def describe(error: BaseException) -> str:
    """One line for an exception from an author's code: its type, its message, and where it was raised."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, SyntaxError) or not frames:
        return text
    return f"{text} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"


def _import(name: str) -> ModuleType:
    _add_to_path(Path.cwd())
    return importlib.import_module(name)


@cache
def _run_file(path: Path) -> ModuleType:
    _add_to_path(path.parent)
    # Two authors may both call their file bot.py, or call it random.py.
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _add_to_path(folder: Path) -> None:
    """Adds a folder to the end of `sys.path`, so that an author's modules find each other but hide no package."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
