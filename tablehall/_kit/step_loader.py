"""Collects the steps that scripts may use: the kit's own, and those in the files given with `--steps`."""

import runpy
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tablehall._failure import UsageError
from tablehall._kit.snippet import Snippet
from tablehall._kit.snippets import GROUPS
from tablehall._kit.step_matcher import StepMatcher
from tablehall._user_code import describe


def load_steps(files: Sequence[Path] = ()) -> StepMatcher:
    """The built-in steps, then those of each Python file. Raises a `UsageError` for a faulty file."""
    built_in = {title: list(_snippets(vars(module).values())) for title, module in GROUPS.items()}
    return StepMatcher(built_in, {f"From {path}": _load(path) for path in files})


def _snippets(values: Iterable[object]) -> Iterator[Snippet]:
    """The snippets among a module's values, including those in lists."""
    for value in values:
        yield from (one for one in (value if isinstance(value, list) else [value]) if isinstance(one, Snippet))


def _load(path: Path) -> list[Snippet]:
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        raise UsageError(f"{path} cannot be loaded ({describe(error)}).") from error
    if not (found := list(_snippets(names.values()))):
        raise UsageError(f"{path} holds no steps. Mark each with @tablehall.snippet.")
    return found
