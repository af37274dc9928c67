"""The `tablehall` command, whose sub-commands are entry points: each a function or a Typer application."""

import io
import sys

import typer

from tablehall._failure import Failure, UsageError
from tablehall._plugins import registered

_INTERRUPTED = 130  # Typer's status after Ctrl-C. Our commands exit only with 0, 1 or 2, so this becomes 1.
_NOT_ON_WINDOWS = ("fcntl", "resource", "uvloop")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A user's text may have a character that the terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    commands = registered("commands")
    asked = sys.argv[1] if len(sys.argv) > 1 else None
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Chess and poker for the federated XMPP network.")(lambda: None)
    # Importing only the command that was asked for keeps each component's start quick.
    for name in [asked] if asked in commands else commands:
        try:
            command = commands[name].load()
        except ModuleNotFoundError as error:
            if error.name not in _NOT_ON_WINDOWS:
                raise
            _add_unavailable(app, name, error.name)
            continue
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


def _add_unavailable(app: typer.Typer, name: str, module: str) -> None:
    """Adds a command that takes any arguments, and only says which module it lacks on this system."""

    @app.command(
        name, add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True}
    )
    def unavailable() -> None:
        """Not available on this system."""
        raise UsageError(f"'{name}' needs the module {module}, which is missing here. On Windows, run it under WSL.")
