"""What an entrant's name stands for: one of Tablehall's own agents, other Python code, or a program."""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from tablehall._plugins import agent_names, load_agent, registered
from tablehall._refusal import Refusal
from tablehall._user_code import split_reference

_PROGRAM = "exec:"


@dataclass(frozen=True, slots=True)
class Launch:
    """How to start an entrant's process."""

    command: tuple[str, ...]
    folder: Path | None = None
    is_python: bool = False
    """True for `python_entrant`, which makes a new agent for each sitting. Other programs are restarted for each."""


def launch_for(game: str, name: str) -> Launch | None:
    """How to start an entrant, or None for one of Tablehall's own. Raises `Refusal` if the name stands for nothing.

    It runs none of an author's code.
    """
    if name in agent_names(game):
        point = registered("agents").get(f"{game}.{name}")
        return None if point is None or (point.dist and point.dist.name == "tablehall") else _python(name)
    if name.startswith(_PROGRAM):
        return Launch(_command(name.removeprefix(_PROGRAM)))
    if os.path.isfile(name):  # noqa: PTH113 - `Path` raises for a name that is too long
        file = Path(name).absolute()
        return _python(str(file)) if file.suffix == ".py" else Launch((str(file),), file.parent)
    if ":" in name:
        split_reference(name)
        return _python(name)
    if name.endswith(".py") or os.path.dirname(name):  # noqa: PTH120 - `Path` drops a final slash
        raise Refusal("not-found", f'There is no file "{name}". Name each entrant\'s file, as in class/*/bot.py.')
    load_agent(game, name)  # An installed agent's name with options, or else a refusal that lists the choices.
    return None


def _python(name: str) -> Launch:
    # -P keeps a random.py in the current folder from hiding Python's own, and -u shows what is printed before a crash.
    return Launch((sys.executable, "-P", "-u", "-m", "tablehall._arena.python_entrant", name), is_python=True)


def _command(line: str) -> tuple[str, ...]:
    try:
        program, *arguments = shlex.split(line.replace(os.sep, "/"))
    except ValueError:
        advice = f'Write it like "{_PROGRAM}node bot.js".'
        raise Refusal("malformed", f'The command "{line}" is empty or badly quoted. {advice}') from None
    if not (path := shutil.which(program)):
        raise Refusal("not-found", f'There is no program "{program}" to run. Install it, or give its path.')
    return path, *arguments
