"""Every installed game passes `tablehall game check`."""

import json
import re

import pytest

from tablehall import game_names, load_game
from tablehall._conformance.playthrough import STYLES, viewers
from tablehall._conformance.report import failures
from tablehall._conformance.suite import TableOptions, check_game
from tests.games.playthroughs import play_all, tables

GAMES = {"chess": 1, "dice": 5, "poker": 5}
QUICK = {"poker stud", "poker single-draw", *game_names()}
TABLES = [*tables(), *(f"chess {word}" for word in ("960", *load_game("chess").variants))]


def checked(table, games, seats=None):
    name, *words = table.split()
    (result,) = check_game(load_game(name), [TableOptions(tuple(words), seats)], games=games, registered_as=name)
    assert "\n\n".join(failures(name, [result], seed=0)) == ""
    return result


def test_the_example_games_are_installed_beside_the_halls_own():
    assert {"chess", "poker", "nim", "dice"} <= set(game_names()), (
        "pip install --no-deps -e examples/nim -e examples/dice"
    )


@pytest.mark.parametrize("table", [it if it in QUICK else pytest.param(it, marks=pytest.mark.slow) for it in TABLES])
def test_a_game_keeps_every_rule(table):
    name = table.split()[0]
    result = checked(table, None if table.startswith("chess ") else GAMES.get(name, 6))
    assert result.leaks.hidden or name not in ("dice", "poker")


@pytest.mark.parametrize("name", ["blocks", "dice", "poker"])
def test_a_game_for_two_keeps_every_rule_and_has_its_secrets_changed(name):
    assert checked(name, 6, seats=2).leaks.hidden


@pytest.mark.slow
@pytest.mark.parametrize("table", ["poker", "poker stud", "poker triple-draw"])
def test_poker_keeps_every_rule_with_timeouts_and_empty_seats(table):
    checked(table, 16)


@pytest.mark.parametrize("table", [table for table in tables() if table.startswith("poker")])
def test_poker_names_a_hidden_card_only_to_its_owner(table):
    """Cards are unique, so here a plain search can look at every card of every hand."""

    def named(position, seat, shown):
        # Records run cards together, as in AsKd, so a capital may follow a secret, or begin one in mid-word.
        return [it for it in position.secrets(seat) if it in shown and re.search(rf"(?<![A-Z0-9]){it}(?![a-z])", shown)]

    for played in play_all(table):
        game, names = played.game, played.names
        for position, seen in zip(played.positions(), played.views, strict=True):
            for viewer, view in zip(viewers(played.format), seen, strict=True):
                parts = [json.dumps(view), *position.news(names), *(game.text(view, viewer, names, s) for s in STYLES)]
                shown = "\n".join([*parts, game.export(played.record(), viewer)] if position.outcome else parts)
                owners = [seat for seat in range(played.format.seats) if named(position, seat, shown)]
                assert owners in ([], [viewer])
                assert owners or not view["hole"] or position.outcome or "draw" in table
