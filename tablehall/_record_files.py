"""Hands each file of records to the game that reads its kind, and prints the verdicts as they come."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, TextIO

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from tablehall._archives import COMPRESSED, ZipArchive, inner_suffix, unpacked
from tablehall._failure import Failure, UsageError
from tablehall._file_kinds import diagnosis
from tablehall._files import decoded
from tablehall._game import Game, Verdict
from tablehall._plugins import game_names, load_game
from tablehall._refusal import Refusal
from tablehall.terminal import printable

_LONG_FILE = 200_000
"""A file of this many bytes takes about a second, and gets a progress bar."""

Examine = Callable[[Game, TextIO], Iterable[Verdict]]
"""What a command asks of the game that reads a file."""
Files = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="The suffix of each names its game. It may be compressed, or a .zip."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each record.")]


def report_on(files: list[Path], examine: Examine, *, as_json: bool, paragraphs: bool = False) -> None:
    """Prints the verdicts on all the files, and exits with the worst status."""
    report = _Report(as_json=as_json, labelled=len(files) > 1 or _is_archive(files[0]), paragraphs=paragraphs)
    try:
        for path in files:
            with report.failures_of(str(path)):
                _read_file(path, examine, report)
    except BrokenPipeError:
        # The pipe's reader, such as `head`, has exited. Python flushes again at exit, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    raise typer.Exit(report.status)


@dataclass
class _Report:
    """Prints verdicts and complaints, and keeps the exit status."""

    as_json: bool
    labelled: bool
    paragraphs: bool
    """Whether a verdict may have several lines. If not, a line break in it comes from the file, and is not printed."""
    status: int = 0

    def add(self, name: str, verdict: Verdict) -> None:
        label = f"{name}: " if self.labelled else ""
        text = json.dumps({"file": name} | verdict.data) if self.as_json else label + verdict.text
        for line in text.split("\n") if self.paragraphs else [text]:
            _say(line, sys.stdout)
        self.status = max(self.status, int("error" in verdict.data))

    @contextmanager
    def failures_of(self, name: str) -> Iterator[None]:
        """Turns a `Failure` into a complaint about this file, so that the next is still read."""
        try:
            yield
        except Failure as failure:
            _say(f"tablehall: {name}: {failure}", sys.stderr)
            self.status = max(self.status, failure.status)


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _read_file(path: Path, examine: Examine, report: _Report) -> None:
    with _open(path) as file, _progress(path, file) as advance:

        def read(name: str, source: IO[bytes]) -> None:
            for verdict in _verdicts(inner_suffix(name), source, examine):
                advance()
                report.add(name, verdict)

        if not _is_archive(path):
            read(str(path), file)
            return
        archive = ZipArchive(file)
        if not (members := archive.members):
            raise Failure("is an empty archive. Download or pack it again.")
        # Notes beside the records are passed over. If there are no records, the first file shows what was brought.
        for member in [one for one in members if _game_for(inner_suffix(one.filename))] or members[:1]:
            with report.failures_of(name := f"{path}/{member.filename}"), archive.open(member) as source:
                read(name, source)


def _open(path: Path) -> IO[bytes]:
    try:
        if path.is_dir():
            raise UsageError(f"is a folder. Name the files in it, as in {path / '*.pgn'}.")
        return path.open("rb")
    except OSError as error:
        raise UsageError(f"cannot be read: {error.strerror}.") from error


def _verdicts(suffix: str, source: IO[bytes], examine: Examine) -> Iterator[Verdict]:
    """The verdicts on one file. Raises a `Failure` that says what the file is, if it is not a file of records."""
    with unpacked(source) as file, decoded(file, latin_letters=True) as text:
        head = file.peek()
        if (game := _game_for(suffix)) is None:
            raise UsageError(diagnosis(suffix, head, known_suffix=False) or _unknown_kind())
        if not head:
            raise Failure("is empty. Download or export the games again.")
        try:
            first = next(verdicts := iter(examine(game, text)), None)
            if (first is None or "error" in first.data) and (other := diagnosis(suffix, head, known_suffix=True)):
                raise UsageError(other)
            if first is None:
                raise Failure(f"holds no record of {game.name}. Download or export the games again.")
            yield first
            yield from verdicts
        except Refusal as refusal:
            raise Failure(refusal.text) from refusal


def _game_for(suffix: str) -> Game | None:
    return next((game for game in map(load_game, game_names()) if suffix in game.refereed), None)


def _unknown_kind() -> str:
    known = ", ".join(f".{suffix}" for game in map(load_game, game_names()) for suffix in game.refereed)
    packed = ", ".join(f".{suffix}" for suffix in COMPRESSED)
    return f"no game reads this kind of file. Name one that ends in {known} (and then perhaps {packed}), or a .zip."


@contextmanager
def _progress(path: Path, file: IO[bytes]) -> Iterator[Callable[[], None]]:
    """Shows a bar for a long file, and gives the function that moves it up to where the file has been read."""
    size = os.fstat(file.fileno()).st_size
    if size < _LONG_FILE or not sys.stderr.isatty():
        yield lambda: None
        return
    with Progress(
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # Verdicts scroll above the bar, unless they go to a file or a pipe.
    ) as progress:
        task = progress.add_task(escape(printable(path.name)), total=size)
        yield lambda: progress.update(task, completed=file.tell())


def _say(line: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
