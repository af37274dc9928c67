"""Plays a sitting: its deals, one after another at one table."""

import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from random import Random

from tablehall._arena.plan import Plan, Sitting
from tablehall._arena.results import Forfeit, PlayedGame, SittingResult
from tablehall._arena.roster import Roster
from tablehall._arena.sit_and_go import play_sit_and_go
from tablehall._arena.table import Table


def play_sitting(
    plan: Plan,
    roster: Roster,
    sitting: Sitting,
    excluded: Mapping[int, str],
    advance: Callable[[int], None] = lambda games: None,
) -> SittingResult:
    """Plays a sitting to its end, or until forfeits leave too few. `advance` is called with 1 after each game.

    The entrants in `excluded` forfeit without being started, each for the reason given.
    """
    result = SittingResult(sitting, forfeits={one: Forfeit(sitting.deals.start, why) for one, why in excluded.items()})
    table = Table(plan, roster.players_for(sitting.match), result)
    with redirect_stdout(sys.stderr):  # What an agent prints is no part of the result.
        for number in sitting.deals:
            if plan.kind == "prizes":
                figures = play_sit_and_go(plan, table, number, result.forfeits.keys())
            else:
                figures = _play_game(plan, table, number)
            result.games.append(PlayedGame(number, table.entrants, figures))
            advance(1)
            if result.is_cut_short:
                break
    return result


def _play_game(plan: Plan, table: Table, number: int) -> tuple[float, ...]:
    """Returns each seat's figure, or none if a forfeit cut the game short."""
    stacks = dict.fromkeys(table.entrants, plan.format.stack or 0)
    position = table.play(number, stacks, Random(f"{plan.seed} deal {number}"))
    if position.outcome is None:
        return ()
    if plan.kind == "points":
        return position.outcome.scores
    view = table.view(position, None)
    return tuple(plan.game.measure(view, seat) for seat in range(plan.format.seats))
