"""`tablehall poker`: the commands that only poker has."""

import json
import tomllib
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from games.poker.audit import audit_record
from games.poker.commitment import Unproved
from games.poker.limit.commands import acpc, measure, train
from tablehall import Json

app = typer.Typer(no_args_is_help=True)
app.callback(help="Commands for poker.")(lambda: None)
for command in (acpc, train, measure):
    app.command()(command)


@app.command()
def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exported hands: .phhs or .phh.")],
) -> None:
    """Check that the cards of exported hands came from the decks that the table committed to."""
    raise typer.Exit(max([_verify(path) for path in files]))


def _verify(path: Path) -> int:
    """Prints a verdict on each hand in a file, and returns the exit status."""
    why = ""
    try:
        with path.open("rb") as file, TextIOWrapper(file, json.detect_encoding(file.peek()), "replace") as text:
            hands = _hands(tomllib.loads(text.read()))
    except OSError as error:
        typer.echo(f"tablehall: {path} cannot be read: {error.strerror}.", err=True)
        return 2
    except (ValueError, RecursionError) as error:
        hands, why = [], f", as it is not TOML: {error}"
    if not hands:
        typer.echo(f"tablehall: {path} holds no hand in PHH{why}. Give a table's export, such as k3x9.phhs.", err=True)
        return 1
    status = 0
    for number, fields in enumerate(hands, 1):
        try:
            verdict = f"{audit_record(fields)} cards proved against {fields['_commitment']}"
        except Unproved as complaint:
            verdict, status = f"NOT VERIFIED. {complaint}", 1
        typer.echo(f"{path}: hand {fields['hand'] if isinstance(fields.get('hand'), int) else number}: {verdict}")
    return status


def _hands(file: Json) -> list[Json]:
    return [file] if "variant" in file else [fields for fields in file.values() if isinstance(fields, dict)]
