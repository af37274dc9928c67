"""`tablehall arena`: reads the request, shows progress, and prints the result."""

import json
import math
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from tablehall._arena.plan import MEGABYTES, SITTING, Plan, make_plan
from tablehall._arena.records import saving
from tablehall._arena.report import report
from tablehall._arena.roster import admit
from tablehall._arena.scoreboard import Scoreboard
from tablehall._arena.workers import play
from tablehall._failure import UsageError
from tablehall._files import read_file
from tablehall._refusal import Refusal

_AGENTS = 'A name, module:Class, file.py:Class, file.py, or a program: "exec:node bot.js".'


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help="As players type it, in quotes if it has options.")],
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=_AGENTS)],
    games: Annotated[int | None, typer.Option(min=1, help="For each match.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes. They do not change the result.")] = 1,
    sitting: Annotated[int, typer.Option(min=1, help="The hands for which an agent keeps its memory.")] = SITTING,
    script: Annotated[Path | None, typer.Option(help="A file of preset deals.")] = None,
    save: Annotated[Path | None, typer.Option(help="A new file for the records: .jsonl, or the game's own.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="An agent that takes longer over one action forfeits.")
    ] = None,
    memory_limit: Annotated[
        int, typer.Option(min=1, metavar="MB", help="An entrant whose processes hold more forfeits.")
    ] = MEGABYTES,
) -> None:
    """Play agents against each other, headless and repeatably. Entrants run with your rights: this is no sandbox."""
    if time_limit is not None and not 0 < time_limit < math.inf:
        raise UsageError("--time-limit takes a number of seconds above 0, such as 0.5. For no limit, leave it out.")
    text = read_file(script) if script else None
    with _terminating_as_ctrl_c():
        try:
            with redirect_stdout(sys.stderr):
                plan = make_plan(
                    game,
                    agents,
                    games=games,
                    seed=seed,
                    sitting=sitting,
                    script=text,
                    recorded=bool(save),
                    time_limit=time_limit,
                    memory_limit=memory_limit,
                )
            plan = admit(plan)
        except Refusal as refusal:
            raise UsageError(refusal.text) from refusal
        scoreboard = Scoreboard(plan)
        with suppress(KeyboardInterrupt):
            _run(plan, scoreboard, workers, save)
    result = scoreboard.result(timed=time_limit is not None or not as_json)
    typer.echo(json.dumps(result) if as_json else "\n".join(report(plan, result)))
    raise typer.Exit(1 if result["forfeits"] or result["unfinished"] else 0)


@contextmanager
def _terminating_as_ctrl_c() -> Iterator[None]:
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _run(plan: Plan, scoreboard: Scoreboard, workers: int, path: Path | None) -> None:
    progress = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = progress.add_task("Playing", total=len(plan.matches) * plan.deals * plan.format.seats)
    advance = partial(progress.advance, task)
    with saving(path, plan.game) as save, progress, closing(play(plan, workers, advance)) as sitting_results:
        for sitting_result in sitting_results:
            scoreboard.add(sitting_result)
            save(sitting_result)
