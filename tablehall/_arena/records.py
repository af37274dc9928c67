"""Saves the arena's games to a file: in the game's own format, or as lines of JSON."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path

from tablehall._arena.results import SittingResult
from tablehall._failure import UsageError
from tablehall._game import Game, Record

_JSON_LINES = "jsonl"


@contextmanager
def saving(path: Path | None, game: Game) -> Iterator[Callable[[SittingResult], None]]:
    """Creates the file, and yields the function that saves a sitting's games to it. With no path, nothing is saved."""
    if path is None:
        yield lambda sitting_result: None
        return
    suffixes = [suffix for suffix in (game.suffix, _JSON_LINES) if suffix]
    if (suffix := path.suffix[1:].lower()) not in suffixes:
        raise UsageError(f"{path}: the name of a file of {game.name} must end in .{' or .'.join(suffixes)}.")
    write, numbers = _json_line if suffix == _JSON_LINES else game.export, count(1)
    try:
        file = path.open("x", encoding="utf-8")
    except OSError as error:
        raise UsageError(f"{path} cannot be made: {error.strerror}. Give --save the name of a new file.") from error

    def save(sitting_result: SittingResult) -> None:
        file.writelines(write(replace(record, number=next(numbers))) for record in sitting_result.records)

    with file:
        yield save


def _json_line(record: Record) -> str:
    steps = [[step.seat, step.action] for step in record.steps]
    fields = {"players": record.players, "setup": record.setup, "steps": steps, "outcome": asdict(record.outcome)}
    return json.dumps(fields) + "\n"
