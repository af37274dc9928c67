"""The `tablehall poker` commands for heads-up limit hold'em. Each imports NumPy and Numba only when it runs."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from games.poker.limit.extra import need_extra
from tablehall import Failure, Json, Refusal, UsageError, load_agent

if TYPE_CHECKING:
    from rich.progress import Progress

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]


def acpc(
    agent: Annotated[str, typer.Argument(help="Any poker agent, such as linear, cfr, dqn or adaptive.")],
    host: str,
    port: Annotated[int, typer.Argument(min=1, max=65535)],
    seed: Annotated[int | None, typer.Option(help="Makes the agent's choices repeatable.")] = None,
) -> None:
    """Play heads-up limit hold'em at an ACPC 2.0 dealer, until it hangs up."""
    from games.poker.limit.acpc import play_at

    with _running():
        hands, won = play_at(load_agent("poker", agent, Random(seed)), host, port)
    typer.echo(f"{agent} played {hands:,} hands and won {won:+,.1f} big blinds.")


def train(
    agent: Annotated[str, typer.Argument(help="cfr5, cfr, linear, dqn or adaptive.")],
    folder: Annotated[Path, typer.Argument(help="For the table and its checkpoint. Give it again to resume.")],
    rounds: Annotated[int | None, typer.Option(min=1, help="By default, as many as the shipped table had.")] = None,
    buckets: Annotated[int | None, typer.Option(min=2, max=500, help="For cfr: so many, by win rate alone.")] = None,
    seed: Seed = 0,
) -> None:
    """Train an agent for heads-up limit hold'em, and print its learning curve."""
    with _running():
        need_extra("Training", "numba")
        from games.poker.limit.training.run import ROUNDS, TrainingRun

        if agent not in ROUNDS:
            raise UsageError(f'there is no agent called "{agent}" to train. Choose from: {", ".join(ROUNDS)}.')
        if buckets and agent != "cfr":
            raise UsageError("--buckets is for the cfr agent alone.")
        try:
            training, rounds = TrainingRun(agent, folder, seed, buckets), rounds or ROUNDS[agent]
            for point in training.header["curve"]:
                typer.echo(_point(point))
            with _progress() as progress:
                task = progress.add_task(agent, total=rounds, completed=training.header["rounds"])
                for point in training.run(rounds):
                    progress.advance(task)
                    if point:
                        print(_point(point), flush=True)
        except OSError as error:
            raise Failure(f"{folder} cannot be written: {error.strerror}. Give another folder.") from error
    typer.echo(f"Wrote {training.path}, after {training.header['rounds']} rounds.")


def measure(
    agents: Annotated[list[str] | None, typer.Argument(metavar="[AGENT]...", help="By default, all.")] = None,
    deals: Annotated[int, typer.Option(min=2, max=10_000_000, help="Each is played from both seats.")] = 10_000,
    tables: Annotated[Path | None, typer.Option(exists=True, file_okay=False, help="Where you trained.")] = None,
    seed: Seed = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON.")] = False,
) -> None:
    """Print the cross-table of the heads-up limit agents, and a lower bound on how exploitable each cfr is."""
    with _running():
        need_extra("Measuring", "numba")
        import numpy as np

        from games.poker.limit.deals import deal
        from games.poker.limit.local_response import local_best_response
        from games.poker.limit.match import match
        from games.poker.limit.registry import BASELINES, TRAINED, new_player
        from games.poker.limit.tables import SHIPPED

        known = [*TRAINED, *BASELINES]
        players = {name: partial(new_player, name, tables or SHIPPED) for name in agents or known}
        if len(players) < 2 or not set(players) <= set(known):
            raise UsageError(f"name two or more of these agents, or none for all: {', '.join(known)}.")
        with _progress() as progress:
            dealt, results, bounds = deal(deals, np.random.default_rng([seed, 0, 2])), {}, {}
            for first, second in progress.track(list(combinations(players, 2)), description="matches"):
                result = results[first, second] = match(players[first], players[second], dealt, seed)
                results[second, first] = result._replace(mean=-result.mean)
            for name in progress.track([name for name in players if name.startswith("cfr")], description="bounds"):
                random = np.random.default_rng([seed, 0, 3])
                bounds[name] = local_best_response(players[name](), max(10, deals // 1000), random)
    if as_json:
        matches = [{"agent": one, "against": other, **result._asdict()} for (one, other), result in results.items()]
        exploitable = {name: bound._asdict() for name, bound in bounds.items()}
        typer.echo(json.dumps({"deals": deals, "matches": matches, "exploitable": exploitable}))
        return
    typer.echo(f"What each row wins from each column, in mbb a hand with a 95% interval, over {deals:,} deals:\n")
    rows = [[one, *(str(results.get((one, other), "")) for other in players)] for one in players]
    for row in (["", *players], *rows):
        typer.echo(f"{row[0]:8}" + "".join(f"{cell:>14}" for cell in row[1:]))
    for name, bound in bounds.items():
        typer.echo(f"\nA local best response wins {bound} from {name}. The best response wins at least as much.")


@contextmanager
def _running() -> Iterator[None]:
    """Sets up a command: one thread for NumPy, and a `Refusal` reported as a `UsageError`."""
    # On matrices this small, the threads of NumPy's linear algebra only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        yield
    except Refusal as refusal:
        raise UsageError(refusal.text) from refusal


def _progress() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=os.isatty(1))


def _point(point: Json) -> str:
    """A point of a learning curve as a line of text."""
    from games.poker.limit.match import Result

    results = ", ".join(f"{Result(*result)} from {name}" for name, result in point["against"].items())
    return f"round {point['round']:3}, {point['seconds']:4.0f} CPU-seconds: wins {results}"
