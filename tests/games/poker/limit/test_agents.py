"""The agents at live tables, with and without the extra."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from games.poker.agents.steady import Steady
from games.poker.cards import DECK
from games.poker.variants import VARIANTS
from tablehall import Refusal, load_agent
from tests.games.poker.table import POKER, Table

SPECIALISTS = ["linear", "cfr", "cfr5", "dqn", "adaptive", "equity"]


def play(table, agents):
    while True:
        for seat, agent in enumerate(agents):
            agent.observe(table.hand.view(seat))
        if not table.hand.turn:
            return table
        table.play(agents[table.hand.turn[0]].act(table.view))


def shuffled(random, variant="limit", **more):
    return Table(cards=" ".join(random.sample(DECK, 52)), variant=variant, button=random.randrange(2), **more)


def imports_after(code):
    script = f"import sys\n{code}\nprint(*sorted({{'numpy', 'numba'}} & set(sys.modules)))"
    return subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()


@pytest.mark.parametrize("name", [*SPECIALISTS, "house"])
def test_an_agent_plays_legally_whatever_the_stacks_and_the_opponent(name):
    random = Random(1)
    agents = [load_agent("poker", each, random) for each in (name, "random")]
    for _ in range(60):
        stacks = [random.randint(1, random.choice((30, 100, 1000))) for _ in range(2)]
        assert play(shuffled(random, stacks=stacks, blinds=(5, 10)), agents).hand.outcome


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_caller_and_the_raiser_play_any_variant_to_a_showdown(variant):
    table = play(shuffled(Random(1), variant), [load_agent("poker", name) for name in ("call", "raise")])
    verbs = [{step.action.split()[0] for step in table.steps if step.seat == seat} for seat in range(2)]
    assert verbs[0] <= {"check", "call", "bring-in", "pat"}
    assert verbs[1] & {"bet", "raise"}
    assert table.view["shown"]


def test_an_agent_samples_from_its_probabilities():
    agent, random = load_agent("poker", "cfr", Random(1)), Random(1)
    views = (shuffled(random).play("raise", "call", "check", "bet").view for _ in range(100))
    view = next(view for view in views if max(agent.probabilities(view)) < 0.7)
    counts = Counter(agent.act(view).split()[0] for _ in range(500))
    assert [counts[verb] / 500 for verb in ("raise", "call", "fold")] == pytest.approx(
        agent.probabilities(view), abs=0.07
    )


def test_adaptive_learns_from_live_views_and_counts_each_hand_once():
    random = Random(1)
    agent, rival = (load_agent("poker", name, random) for name in ("adaptive", "call"))
    for _ in range(40):
        table = play(shuffled(random), [agent, rival])
    assert agent.player.exploiting
    seen = agent.player.opponent.chances.sum()
    agent.observe(table.hand.view(0))
    agent.observe(POKER.empty_view(POKER.configure(["limit"])))
    assert agent.player.opponent.chances.sum() == seen


def test_a_hand_whose_end_is_seen_only_as_a_spectator_teaches_nothing():
    agent, table = load_agent("poker", "adaptive"), shuffled(Random(1))
    agent.observe(table.hand.view(0))
    seen = agent.player.opponent.chances.sum()
    agent.observe(table.play("raise", "fold").hand.view(None))
    assert agent.player.opponent.chances.sum() == seen


@pytest.mark.parametrize("name", SPECIALISTS)
@pytest.mark.parametrize("table", [{"variant": "holdem"}, {"variant": "limit", "stacks": [200] * 3}])
def test_a_specialist_refuses_any_other_table(name, table):
    with pytest.raises(Refusal, match="plays only heads-up limit hold'em"):
        load_agent("poker", name).act(Table(**table).view)


def choices(agent, **table):
    random = Random(2)
    return [agent.act(shuffled(random, **table).play("raise 4").view) for _ in range(15)]


def test_the_house_is_adaptive_at_heads_up_limit_and_steady_at_other_limit_tables():
    house = choices(load_agent("poker", "house", Random(1)))
    assert house == choices(load_agent("poker", "adaptive", Random(1))) != choices(Steady(Random(1)))
    for table in ({"variant": "omaha"}, {"stacks": [200] * 3}):
        assert choices(load_agent("poker", "house", Random(1)), **table) == choices(Steady(Random(1)), **table)


def test_without_the_extra_the_house_is_steady_and_a_specialist_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert choices(load_agent("poker", "house", Random(1))) == choices(Steady(Random(1)))
    with pytest.raises(Refusal, match=r"pip install 'tablehall\[agents\]'"):
        load_agent("poker", "cfr")


def test_the_components_the_games_and_the_commands_import_neither_numpy_nor_numba():
    assert not imports_after("""
import importlib, pkgutil, tablehall, games.poker.cli, games.poker.hand
for name in ("login", "arbiter", "components.rooms", "components.web"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
        if not module.name.endswith("__main__") and ".client." not in module.name:
            importlib.import_module(module.name)
for name in tablehall.game_names():
    tablehall.load_game(name)
tablehall.load_agent("poker", "house")
""")


def test_playing_needs_no_numba():
    assert imports_after(f"""
from tablehall import load_agent
from games.poker.limit.matchstate import read_state
for name in {SPECIALISTS}:
    load_agent("poker", name).act(read_state("MATCHSTATE:0:0:rc/:AsKs|/2c7d9h"))
""") == ["numpy"]
