"""`tablehall game`: commands for the authors of games."""

from typing import Annotated

import typer

from tablehall._conformance import report
from tablehall._conformance.suite import TableOptions, check_game, usual_tables
from tablehall._conformance.table_checks import own_options
from tablehall._failure import Failure, UsageError
from tablehall._game import Game
from tablehall._plugins import game_names, load_game
from tablehall._refusal import Refusal
from tablehall._user_code import SPELLING, describe, load_maker

app = typer.Typer(no_args_is_help=True)
app.callback(help="Commands for the authors of games.")(lambda: None)


@app.command()
def check(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME [OPTIONS]...",
            help="An installed game or file.py:Class, and any options as players type them: poker omaha.",
        ),
    ],
    seats: Annotated[int | None, typer.Option(min=1, help="The number of seats.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    games: Annotated[
        int | None, typer.Option(min=1, help="Games at each table. By default, a few seconds' worth.")
    ] = None,
) -> None:
    """Play a game at random, and check that it keeps the hall's rules and its players' secrets.

    With no options or seats, it checks the default table, the example, the fewest and most seats, and each variant.
    """
    name, *rest = words if ":" in words[0] else " ".join(words).split() or [""]
    name = name if ":" in name else name.lower()
    game = _load(name)
    options, players = own_options(game, " ".join(rest).split())
    if seats and players and seats != players:
        raise UsageError(f"The options ask for {players} seats, and --seats for {seats}. Leave one of them out.")
    seats = seats or players
    tables = [_named_table(game, options, seats)] if options or seats else usual_tables(game)
    results = []
    for result in check_game(game, tables, seed=seed, games=games, registered_as=None if ":" in name else name):
        results.append(result)
        typer.echo(report.summary(name, result))
    failures = report.failures(name, results, seed)
    for paragraph in (*failures, report.unchecked(game, results)):
        typer.echo(f"\n{paragraph}")
    if failures:
        raise Failure(f"{name} breaks {len(failures)} of the rules for games.")
    typer.echo(f"\n{name} passes, with the seed {seed}.")


def _load(name: str) -> Game:
    if ":" not in name and name not in game_names():
        choices = f"Choose from: {', '.join(game_names())}. Or install yours, or name it as {SPELLING}."
        raise UsageError(f'No game called "{name}" is installed. {choices}')
    try:
        game: object = load_maker(name)() if ":" in name else load_game(name)
    except Refusal as refusal:
        raise (UsageError if refusal.condition == "not-found" else Failure)(str(refusal)) from None
    except (Exception, SystemExit) as error:
        raise Failure(f"Loading {name} raised {describe(error)}") from None
    if not isinstance(game, Game):
        raise Failure(f"{type(game).__name__} is not a subclass of tablehall.Game. Make it one.")
    return game


def _named_table(game: Game, options: list[str], seats: int | None) -> TableOptions:
    try:
        game.configure(options, seats=seats)
    except Refusal as refusal:
        raise UsageError(f"The game refuses that table: {refusal}") from None
    except (Exception, SystemExit) as error:
        raise Failure(f"`configure` raised {describe(error)}. Raise a Refusal for words that it cannot take.") from None
    return TableOptions(tuple(options), seats)
