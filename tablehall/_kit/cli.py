"""`tablehall swarm` and `tablehall script`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from tablehall._failure import UsageError
from tablehall._files import read_file
from tablehall._kit.client import BotClient, Login
from tablehall._kit.files import read_accounts
from tablehall._kit.script import Mistakes, parse_script, read_script
from tablehall._kit.stack import Trace
from tablehall._kit.step_loader import load_steps
from tablehall._kit.swarm.coordinator import BOTS_A_PROCESS, allow_connections, run_swarm, usual_processes
from tablehall._kit.swarm.report import Report
from tablehall._kit.swarm.worker import Assignment
from tablehall.terminal import printable
from tablehall.wire.address import endpoint

_LOG_SECONDS = 10

StepFiles = Annotated[
    list[Path] | None, typer.Option("--steps", metavar="FILE.py", help="More steps. May be given several times.")
]

script = typer.Typer(help="List the steps of bot scripts, or check scripts.", no_args_is_help=True)


@script.command("steps")
def list_steps(step_files: StepFiles = None) -> None:
    """List every step, with an example."""
    for title, snippets in load_steps(step_files or ()).groups.items():
        print(title, *(f"  {one.example}\n      {one.summary}".rstrip() for one in snippets), "", sep="\n")


@script.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE.feature...")],
    step_files: StepFiles = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 at a warning, or at no assertion.")] = False,
) -> None:
    """Find the mistakes in scripts, without running them."""
    matcher, status = load_steps(step_files or ()), 0
    for path in files:
        try:
            parsed = read_script(path, matcher)
        except Mistakes as mistakes:
            print(mistakes)
            status = 1
        else:
            steps = [step for scenario in parsed.scenarios for step in scenario.steps]
            asserted = sum(step.asserts for step in steps)
            counts = f"Scenarios: {len(parsed.scenarios)}. Steps: {len(steps)}. Assertions: {asserted}."
            advice = "" if asserted else ' It asserts nothing: add a step such as "Then I win".'
            print(*parsed.warnings, printable(f"{path}: no mistakes. {counts}{advice}"), sep="\n")
            status |= strict and (bool(parsed.warnings) or not asserted)
    raise typer.Exit(status)


def swarm(
    file: Annotated[Path, typer.Argument(metavar="FILE.feature")],
    hall: Annotated[str, typer.Option(metavar="DOMAIN", help="The hall's domain.")],
    bots: Annotated[int | None, typer.Option(min=1, help="By default, one for each scenario.")] = None,
    server: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="By default, DNS gives it.")] = None,
    guests: Annotated[str | None, typer.Option(metavar="DOMAIN", help="Log in anonymously here.")] = None,
    accounts: Annotated[Path | None, typer.Option(metavar="FILE", help="An address and a password a line.")] = None,
    ramp: Annotated[float, typer.Option(min=0.001, help="How many bots start each second.")] = 200,
    processes: Annotated[
        int | None, typer.Option(min=1, help=f"By default, one to {BOTS_A_PROCESS} bots, and at most one to a core.")
    ] = None,
    step_files: StepFiles = None,
    trace: Annotated[Trace, typer.Option(help="What every bot prints as it goes.")] = "off",
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE.xml", help="Also write it as JUnit XML.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 at a skip, or if nothing is asserted.")] = False,
) -> None:
    """Run a script with many bots, each on its own connection."""
    source, extra = read_file(file), tuple(step_files or ())
    parsed = parse_script(source, file, load_steps(extra))
    for warning in parsed.warnings:
        print(warning, file=sys.stderr)
    names = [scenario.name for scenario in parsed.scenarios]
    logins = _logins(bots or len(names), hall, endpoint(server) if server else None, guests, accounts)
    by_worker: list[dict[int, Login]] = [{} for _ in range(processes or usual_processes(len(logins)))]
    for number, login in enumerate(logins):
        by_worker[number // len(names) % len(by_worker)][number] = login
    allow_connections(max(map(len, by_worker)))
    report = Report(parsed.name or file.name, names, len(logins))
    with ExitStack() as files:
        xml = files.enter_context(_create(junit)) if junit else None
        with _progress(report, bar=trace == "off") as show:
            run_swarm([Assignment(file, source, extra, own, ramp, trace) for own in by_worker if own], report, show)
        if xml:
            xml.write(report.junit())
    print(json.dumps(report.json()) if as_json else report.text())
    raise typer.Exit(report.status or int(strict and not report.is_conclusive))


def _logins(
    count: int, hall: str, server: tuple[str, int] | None, guests: str | None, accounts: Path | None
) -> list[Login]:
    """One login for each of `count` bots: all guests, or the first accounts of a file. Raises a `UsageError`."""
    if guests and not accounts:
        logins = [Login(guests, None, hall, server)] * count
    elif accounts and not guests:
        logins = [Login(jid, password, hall, server) for jid, password in read_accounts(accounts)[:count]]
    else:
        raise UsageError("say who the bots are, with either --guests DOMAIN or --accounts FILE.")
    if len(logins) < count:
        raise UsageError(f"{count} bots need as many accounts, and {accounts} has {len(logins)}.")
    BotClient(logins[0], print)  # Refuses a malformed domain now, rather than in every worker.
    return logins


def _create(path: Path) -> TextIO:
    """Opens a report's file for writing. It is called before the run, so that a wrong path does not waste the run."""
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error


@contextmanager
def _progress(report: Report, *, bar: bool) -> Iterator[Callable[[Report], None]]:
    """Yields the function that shows progress: a bar on a terminal, and elsewhere a line every ten seconds."""
    columns = TimeElapsedColumn(), BarColumn(16), TextColumn("{task.description}", markup=False)
    hidden, due = not (bar and sys.stderr.isatty()), _LOG_SECONDS
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as progress:
        task = progress.add_task("", total=report.bots)

        def show(report: Report) -> None:
            nonlocal due
            if not hidden:
                progress.update(task, completed=len(report.results.endings), description=report.progress())
            elif report.seconds >= due:
                due += _LOG_SECONDS
                print(f"{report.seconds:.0f} s: {report.progress()}", file=sys.stderr, flush=True)

        yield show
