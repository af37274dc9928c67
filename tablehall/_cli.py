"""The `tablehall` command, whose sub-commands are entry points: each a function or a Typer application."""

import sys

import typer

from tablehall._failure import Failure
from tablehall._plugins import registered

_INTERRUPTED = 130  # Typer's status after Ctrl-C. Our commands exit only with 0, 1 or 2, so this becomes 1.


def main() -> None:
    commands = registered("commands")
    asked = sys.argv[1] if len(sys.argv) > 1 else None
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Chess and poker for the federated XMPP network.")(lambda: None)
    # Importing only the command that was asked for keeps each component's start quick.
    for name in [asked] if asked in commands else commands:
        command = commands[name].load()
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    try:
        app(prog_name="tablehall")
    except Failure as error:
        print(f"tablehall: {error}", file=sys.stderr)
        sys.exit(error.status)
    except SystemExit as ending:
        sys.exit(Failure.status if ending.code == _INTERRUPTED else ending.code)
