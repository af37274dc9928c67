"""`python -m tablehall.locales`, the one command for translators."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tablehall._failure import Failure
from tablehall.locales.upkeep import Project

MOST_SHOWN = 40


def catalogues(
    codes: Annotated[list[str] | None, typer.Argument(help="Only these languages. A new one is started.")] = None,
    package: Annotated[Path | None, typer.Option(help="A game's package, in place of the hall.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Change nothing, and fail if anything is amiss.")] = False,
) -> None:
    """Brings each .po file up to date with the source, and lists what is left to translate or to mend."""
    project = Project.of_package(package) if package else Project.of_hall()
    faults = list(project.source_faults)
    for file in [project.file_for(code) for code in codes] if codes else project.files:
        if not check:
            project.update(file)
        faults += (own := project.faults(file))
        print(f"{file}: {len(project.template):,} messages, {len(own):,} to do")
    for fault in faults[:MOST_SHOWN]:
        print(fault)
    if len(faults) > MOST_SHOWN:
        print(f"and {len(faults) - MOST_SHOWN:,} more")
    if project.source_faults or (check and faults):
        raise typer.Exit(Failure.status)


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(catalogues)
    try:
        app()
    except Failure as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
