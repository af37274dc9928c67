"""`tablehall blocks`: makes scripts of pieces, and tries an agent on a folder of them."""

import json
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from games.blocks.pieces import DIGITS, read_script
from games.blocks.position import BlocksPosition
from games.blocks.text import count_lines, write_view
from games.blocks.words import read_size
from tablehall import Agent, Json, Refusal, UsageError, load_agent

SCRIPT_LENGTH = 1000

app = typer.Typer(no_args_is_help=True)
app.callback(help="Commands for blocks.")(lambda: None)


@app.command()
def generate(seed: Annotated[int | None, typer.Option(help="The same seed gives the same script.")] = None) -> None:
    """Print a script of 1,000 digits: 0 to 6 are the pieces I, J, L, O, S, T and Z."""
    typer.echo("".join(Random(seed).choices(DIGITS, k=SCRIPT_LENGTH)))


@app.command("test")
def try_scripts(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Each *.txt in it is a script.")],
    grid: Annotated[str, typer.Option(help="Columns and rows.")] = "10x20",
    agent: Annotated[str, typer.Option(help="A name, module:Class or file.py:Class.")] = "house",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each script.")] = False,
) -> None:
    """Play every script in a folder, and print the lines cleared."""
    status = 0
    for path in _scripts(folder):
        with redirect_stdout(sys.stderr):  # What an agent prints is no part of the result.
            try:
                size, player = read_size(grid), load_agent("blocks", agent, Random(0))
            except Refusal as refusal:
                raise UsageError(refusal.text) from refusal
            run = {"script": path.name, **_try(path, size, player, agent)}
        if as_json:
            typer.echo(json.dumps(run))
        elif "error" in run:
            typer.echo(f"tablehall: {path.name}: {run['error']}", err=True)
        else:
            typer.echo(f"{path.name}: {count_lines(run['lines'])}" + (f"\n{run['lost']}" if run["lost"] else ""))
        status |= "error" in run
    raise typer.Exit(status)


def _scripts(folder: Path) -> list[Path]:
    """The scripts in a folder, in natural order: 2.txt comes before 10.txt."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".txt" and not path.name.startswith(".")]
    except OSError as error:
        raise UsageError(f"{folder} cannot be read: {error.strerror}. Name a folder of scripts.") from error
    if not paths:
        raise UsageError(f"{folder} holds no *.txt. Make one with: tablehall blocks generate > {folder / '0.txt'}")
    return sorted(paths, key=lambda path: (re.sub("[0-9]+", lambda run: run[0].zfill(20), path.name), path.name))


def _try(path: Path, size: tuple[int, int], player: Agent, name: str) -> Json:
    """Has the agent play one script alone. Returns its results, or an `error`."""
    try:
        data = path.read_bytes()
        script = read_script(data.decode(json.detect_encoding(data), "replace"))
    except OSError as error:
        return {"error": f"It cannot be read: {error.strerror}."}
    except Refusal as refusal:
        return {"error": refusal.text}
    position, placements = BlocksPosition({"width": size[0], "height": size[1], "seats": 1, **script}), []
    while position.outcome is None:
        try:
            player.observe(view := position.view(0))
            action = position.read(0, player.act(view))
        except Exception as error:
            return {"error": f"{name} forfeits at piece {position.placed + 1}. {type(error).__name__}: {error}"}
        position.apply(0, action)
        placements.append(position.grid.coordinates(position.landed[0]))
    grid, [stack] = position.grid, position.stacks
    final = write_view(position.view(0), [f"Lost by {name}"], "letters").replace("`", "")
    return {
        "lines": position.lines[0],
        "holes": grid.holes(stack),
        "crevasses": grid.crevasses(stack),
        "lost": None if position.outcome.scores[0] else final,
        "placements": placements,
    }
