"""Choosing the house's level and style."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest
import typer
from typer.testing import CliRunner

from benchmarks.no_limit import Beginner, habits
from benchmarks.rig.light_poker import duel
from games.poker.agents import House
from games.poker.agents.novice import Novice
from games.poker.agents.steady import Steady
from games.poker.cards import DECK
from games.poker.house_choice import temper_of
from games.poker.no_limit.agent import Ranger
from games.poker.variants import VARIANTS
from tablehall import Refusal, Seat
from tablehall._arena.command import arena
from tests.games.poker.table import POKER, Table


@pytest.mark.parametrize("words", ["passive Easy loose 5/10", "easy, loose-passive 5/10", "sng easy loose passive"])
def test_the_choice_reaches_the_title_and_every_view_and_outlasts_new_stakes(words):
    format = POKER.with_stakes(POKER.configure(words.split()), ["stack", "500"])
    assert format.title.endswith(" (house: easy, loose, passive)")
    setup = POKER.deal(format, [Seat("ana", 500), Seat("ben", 500)], None, Random(1)).setup
    assert POKER.start(setup).view(0)["house"] == POKER.empty_view(format)["house"] == ["easy", "loose", "passive"]


def test_a_freezeout_keeps_the_choice_at_every_level():
    format = POKER.configure_freezeout(["medium", "mixed"])
    assert format.title == "no-limit hold'em (house: medium, mixed)"
    assert POKER.at_level(format, 3).options["house"] == ["medium", "mixed"]


def test_hard_is_the_usual_table():
    assert POKER.configure(["hard"]) == POKER.configure([])


@pytest.mark.parametrize("words", ["easy hard", "tight loose", "passive-aggressive", "mixed tight"])
def test_words_that_contradict_each_other_are_refused(words):
    with pytest.raises(Refusal, match="one level and one style"):
        POKER.configure(words.split())


def test_mixed_gives_any_five_seats_in_a_row_five_styles():
    assert len({temper_of(["mixed"], seat) for seat in range(1, 6)}) == 5


@pytest.mark.parametrize(("choice", "kind"), [(["easy"], Novice), (["medium"], Steady), ([], Ranger)])
def test_each_level_has_its_player(choice, kind):
    views = [Table(cards=" ".join(Random(n).sample(DECK, 4))).play("raise 6").view for n in range(8)]
    house, player = House(Random(1)), kind(Random(1))
    assert [house.act(view | {"house": choice}) for view in views] == [player.act(view) for view in views]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_easy_house_plays_every_variant(variant):
    table, house = Table([200] * 3, variant=variant, house=["easy", "mixed"]), House(Random(1))
    house.effort = 0
    while table.hand.turn:
        table.play(house.act(table.view))
    assert sum(table.hand.outcome.scores) == 0


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_style_is_what_its_name_says(level):
    tight, loose, passive, aggressive = (
        habits([level, style], 30, seats=3, effort=0.1) for style in ("tight", "loose", "passive", "aggressive")
    )
    assert tight[0] < loose[0]
    assert passive[1] < aggressive[1]


@pytest.mark.slow
def test_the_manuals_examples_run():
    page = (Path(__file__).parents[3] / "docs/house.md").read_text()
    (app := typer.Typer()).command()(arena)
    examples = re.findall(r"^tablehall arena (.*)", page, re.MULTILINE)
    assert [CliRunner().invoke(app, shlex.split(words)).exit_code for words in examples] == [0, 0]


@pytest.mark.slow
def test_a_beginner_beats_the_easy_house():
    def hurried(random):
        (novice := Novice(random)).effort = 0.1
        return novice

    assert duel(Beginner, hurried, 400, seed=1).mean > 0
