"""Chooses a game's tables, runs every check at each, and gathers what failed and what was left unchecked."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tablehall._conformance import game_checks, table_checks
from tablehall._conformance.leaks import LeakSearch
from tablehall._conformance.playthrough import Playthrough, Trail
from tablehall._conformance.random_play import playthroughs
from tablehall._conformance.rules import Broken, Rule
from tablehall._game import Game, Json, Step

_ACTIONS = 200
"""Unless a number of games is named, a game's first table plays until it has seen this many actions."""
_ACTIONS_AT_OTHER_TABLES = 50
_MOST_GAMES = 20
_LEAST_GAMES = 3
"""Play stops at a failure, but only after so many games, of which one may show it in fewer steps."""
_POSITIONS_A_GAME = 30
_PICTURED_GAMES = 2
_FRAMES = 3


@dataclass(frozen=True)
class TableOptions:
    """The arguments of `Game.configure`."""

    words: tuple[str, ...] = ()
    seats: int | None = None


@dataclass(frozen=True)
class Finding:
    """A broken rule, and the way to it."""

    rule: Rule
    how: str
    setup: Json | None
    steps: Sequence[Step]


@dataclass
class Result:
    """What the check has found at one table."""

    table: TableOptions
    seats: int = 0
    games: int = 0
    actions: int = 0
    leaks: LeakSearch = field(default_factory=LeakSearch)
    findings: dict[Rule, Finding] = field(default_factory=dict)
    """For each broken rule, the failure with the fewest steps."""
    is_cut_short: bool = False
    """Whether a failure kept other checks from running."""
    has_skipped: bool = False
    """Whether a long game had only some of its positions checked."""
    trail: Trail = field(default_factory=Trail)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Turns whatever is raised into a finding."""
        try:
            yield
        except (Exception, SystemExit) as error:
            rule, how = (error.rule, str(error)) if isinstance(error, Broken) else (Rule.RAISES, _describe(error))
            steps = self.trail.steps[: self.trail.count]
            if rule not in self.findings or len(steps) < len(self.findings[rule].steps):
                self.findings[rule] = Finding(rule, how, self.trail.setup, steps)


def usual_tables(game: Game) -> list[TableOptions]:
    """The tables to check if none is named: the default, the example, the fewest and most seats, each variant."""
    example, seats = table_checks.own_options(game, getattr(game, "example", "").split()[1:])
    words = [] if table_checks.seat_counts(game, []) else example
    counts = table_checks.seat_counts(game, words)
    tables = [TableOptions(tuple(words)), *(TableOptions(tuple(words), n) for n in counts[:1] + counts[-1:])]
    if table_checks.takes(game, example, seats):  # Otherwise `check_name` reports it.
        tables.insert(1, TableOptions(tuple(example), seats))
    distinct: dict[str, TableOptions] = {}
    for table in [*tables, *(TableOptions((word,)) for word in game.variants)]:
        try:
            distinct.setdefault(repr(game.configure(table.words, seats=table.seats)), table)
        except (Exception, SystemExit):  # Checking that table will report it.
            distinct.setdefault(repr(table), table)
    return list(distinct.values())


def check_game(
    game: Game,
    tables: Sequence[TableOptions],
    *,
    seed: int = 0,
    games: int | None = None,
    registered_as: str | None = None,
) -> Iterator[Result]:
    """Yields each table's result. The same arguments give the same games, and more `games` only add to them."""
    for number, table in enumerate(tables):
        result = Result(table)
        if not number:
            with result.noting():
                table_checks.check_name(game, registered_as)
            with result.noting():
                table_checks.check_options(game, list(table.words))
        result.is_cut_short = True
        with result.noting():
            _check_table(game, result, seed, games, _ACTIONS_AT_OTHER_TABLES if number else _ACTIONS)
        yield result


def _check_table(game: Game, result: Result, seed: int, games: int | None, actions: int) -> None:
    format = game.configure(list(result.table.words), seats=result.table.seats)
    result.seats = format.seats
    with result.noting():
        table_checks.check_empty_table(game, format)
    for played in playthroughs(game, format, seed, result.trail):
        result.games += 1
        result.actions += len(played.steps)
        if games is None:
            played.stride = len(played.steps) // _POSITIONS_A_GAME | 1  # It is odd, so that two seats take turns.
        result.has_skipped |= played.stride > 1
        _check_playthrough(played, result, f"{seed} {result.games}")
        if result.findings and result.games >= _LEAST_GAMES:
            return
        if result.games == (games or _MOST_GAMES) or (games is None and result.actions >= actions):
            break
    result.is_cut_short = False
    result.leaks.conclude()


def _check_playthrough(played: Playthrough, result: Result, seed: str) -> None:
    for check in game_checks.FOUNDATIONS:
        check(played, Random(seed))
    if played.game.pictured and result.games <= _PICTURED_GAMES:
        with result.noting():
            game_checks.check_statelessness(played, Random(seed), pictures=True)
    for check in game_checks.FURTHER:
        with result.noting():
            check(played, Random(seed))
    if Rule.ASKING not in result.findings:
        with result.noting():
            result.leaks.check(played, Random(seed))


def _describe(error: BaseException) -> str:
    """An exception, and the last calls that led to it outside the check."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent and frame.name != "__exit__"
    ]
    calls = (f"\n  {it.filename}, line {it.lineno}, in {it.name}: {it.line}" for it in (own or frames[-1:])[-_FRAMES:])
    return f"{type(error).__name__}: {error}{''.join(calls)}"
