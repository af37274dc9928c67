"""`tablehall review`: has each file's game review its records, and can write them out again with their marks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TextIO

import typer

from tablehall._failure import Failure, UsageError
from tablehall._game import Game, Verdict
from tablehall._record_files import AsJson, Files, report_on


def review(
    files: Files,
    as_json: AsJson = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the games to this new file, with marks and better lines.")
    ] = None,
) -> None:
    """Review recorded games: accuracy, mistakes and better moves. Chess needs Stockfish."""
    if export:
        _create(export)

    def examine(game: Game, file: TextIO) -> Iterator[Verdict]:
        for verdict in game.review_file(file):
            if export:
                _append(export, verdict.data.get("export", ""))
            yield Verdict(verdict.text, {key: value for key, value in verdict.data.items() if key != "export"})

    try:
        report_on(files, examine, as_json=as_json, paragraphs=True)
    finally:
        if export and export.is_file() and not export.stat().st_size:
            export.unlink()


def _create(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise UsageError(f"{path} exists already. Give --export the name of a new file.") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error


def _append(path: Path, record: str) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(record)
    except OSError as error:
        raise Failure(f"{path} cannot be written: {error.strerror}.") from error
