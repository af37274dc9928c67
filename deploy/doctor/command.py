"""The command: finds the hall that is meant, and prints a line for each check."""

from typing import Annotated

import typer

from components.runtime.config.settings import load
from deploy.options import Config, Data, means_settings
from tablehall import Failure
from tablehall.terminal import printable


def doctor(
    config: Config = None,
    federation: Annotated[
        bool, typer.Option("--federation", help="Also check how other servers find and trust the hall.")
    ] = False,
    data: Data = None,
) -> None:
    """Try a running hall as players would, and say how to mend each fault."""
    from deploy.doctor import examination, hall  # They are slow to import, and `--help` loads every command.

    by_settings = means_settings(data, config)
    try:
        examined = hall.Hall(load(config)) if by_settings else hall.from_folder(data)
    except Failure as fault:
        _say("FAULT", "settings", str(fault))
        raise typer.Exit(1) from None
    is_sound = True
    for name, check in examination.start(examined, federation):
        verdict, text = check.finding()
        _say(verdict, name, text)
        is_sound &= verdict != "FAULT"
    raise typer.Exit(0 if is_sound else 1)


def _say(verdict: str, name: str, text: str) -> None:
    """Prints one line, whatever a server has put into the text."""
    print(f"{verdict:8}{name}: {printable(text)}", flush=True)
