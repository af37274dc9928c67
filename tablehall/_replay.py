"""`tablehall replay`: hands each file to the game that reads its kind, and prints the verdicts as they come."""

import json
import os
import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Annotated, TextIO

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from tablehall._failure import Failure, UsageError
from tablehall._files import decoded, printable
from tablehall._game import Game, Verdict
from tablehall._plugins import game_names, load_game
from tablehall._refusal import Refusal

_LONG_FILE = 200_000
"""A file of this many bytes takes about a second, and gets a progress bar."""


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The suffix of each names its game.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each record.")] = False,
) -> None:
    """Referee recorded games by the rules of a live table."""
    games = [_game_for(path) for path in files]
    try:
        statuses = [
            _report(path, game, as_json=as_json, label=f"{path}: " if len(files) > 1 else "")
            for path, game in zip(files, games, strict=True)
        ]
    except BrokenPipeError:
        # The pipe's reader, such as `head`, has exited. Python flushes again at exit, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    raise typer.Exit(max(statuses))


def _game_for(path: Path) -> Game:
    known = []
    for game in map(load_game, game_names()):
        if path.suffix[1:].lower() in game.refereed:
            return game
        known += [f".{suffix}" for suffix in game.refereed]
    raise UsageError(printable(f"{path}: no game reads this kind of file. Its name must end in {' or '.join(known)}."))


def _report(path: Path, game: Game, *, as_json: bool, label: str) -> int:
    """Prints a file's verdicts, and gives its exit status."""
    status = 0
    try:
        with closing(_verdicts(path, game)) as verdicts:
            for verdict in verdicts:
                _say(json.dumps(verdict.data) if as_json else label + verdict.text, sys.stdout)
                status |= "error" in verdict.data
    except Failure as failure:
        _say(f"tablehall: {path}: {failure}", sys.stderr)
        return failure.status
    return status


def _verdicts(path: Path, game: Game) -> Generator[Verdict, None, None]:
    verdict = None
    try:
        with path.open("rb") as file, _progress(size := path.stat().st_size) as progress:
            task = progress.add_task(escape(printable(path.name)), total=size)
            for verdict in game.referee(text := decoded(file)):
                if not progress.disable:
                    progress.update(task, completed=text.buffer.tell())
                yield verdict
    except OSError as error:
        raise UsageError(f"cannot be read: {error.strerror}.") from error
    except Refusal as refusal:
        raise Failure(refusal.text) from refusal
    if verdict is None:
        raise Failure(f"holds no record of {game.name}.")


def _progress(size: int) -> Progress:
    return Progress(
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # Verdicts scroll above the bar, unless they go to a file or a pipe.
        disable=size < _LONG_FILE or not sys.stderr.isatty(),
    )


def _say(line: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
