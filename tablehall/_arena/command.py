"""`tablehall arena`: reads the request, shows progress, and prints the result."""

import json
import sys
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from tablehall._arena.plan import SITTING, Plan, make_plan
from tablehall._arena.records import saving
from tablehall._arena.report import report
from tablehall._arena.scoreboard import Scoreboard
from tablehall._arena.workers import play
from tablehall._failure import UsageError
from tablehall._files import read_file
from tablehall._game import Json
from tablehall._refusal import Refusal


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help="As players type it, in quotes if it has options.")],
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help="A name, module:Class or file.py:Class.")],
    games: Annotated[int | None, typer.Option(min=1, help="For each match.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes. They do not change the result.")] = 1,
    sitting: Annotated[int, typer.Option(min=1, help="The hands for which an agent keeps its memory.")] = SITTING,
    script: Annotated[Path | None, typer.Option(help="A file of preset deals.")] = None,
    save: Annotated[Path | None, typer.Option(help="A new file for the records: .jsonl, or the game's own.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
) -> None:
    """Play agents against each other, headless and repeatably."""
    text = read_file(script) if script else None
    try:
        with redirect_stdout(sys.stderr):
            plan = make_plan(game, agents, games=games, seed=seed, sitting=sitting, script=text, recorded=bool(save))
    except Refusal as refusal:
        raise UsageError(refusal.text) from refusal
    result = _run(plan, workers, save)
    typer.echo(json.dumps(result) if as_json else "\n".join(report(plan, result)))
    raise typer.Exit(1 if result["forfeits"] else 0)


def _run(plan: Plan, workers: int, path: Path | None) -> Json:
    scoreboard = Scoreboard(plan)
    progress = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = progress.add_task("Playing", total=len(plan.matches) * plan.deals * plan.format.seats)
    advance = partial(progress.advance, task)
    with saving(path, plan.game) as save, progress, closing(play(plan, workers, advance)) as sitting_results:
        for sitting_result in sitting_results:
            scoreboard.add(sitting_result)
            save(sitting_result)
    return scoreboard.result()
