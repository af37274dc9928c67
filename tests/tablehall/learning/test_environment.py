"""The PettingZoo environments: PettingZoo's own tests, and what each refuses."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from functools import partial

import numpy as np
import pytest
from pettingzoo import test as zoo

from tablehall import Encoding, Refusal, load_game
from tablehall.pettingzoo import env

ENDGAME = "chess from 6k1/5ppp/8/8/8/8/8/R3K3 w - - 130 90"
GAMES = ["poker limit", "poker", "poker limit 3max", "poker holdem 5/10 6max ante 1", "poker omaha", "poker omaha8"]


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")  # As it is for a finished agent.
@pytest.mark.parametrize("game", [*GAMES, "chess", "chess 960", ENDGAME])
def test_pettingzoo_s_own_tests_pass(game):
    zoo.api_test(env(game), num_cycles=20)
    zoo.seed_test(partial(env, game), num_cycles=20)
    zoo.render_test(partial(env, game))


@pytest.mark.parametrize(
    ("game", "advice"),
    [
        ("", "Choose from"),
        ("go", "Choose from"),
        ("blocks", "no environment for blocks"),
        ("poker stud", "Choose from: holdem, limit, omaha, omaha8"),
        ("poker triple-draw", "Choose from: holdem, limit, omaha, omaha8"),
        ("poker sng", "a tournament has no environment"),
        ("poker 11max", "10max"),
        ("chess atomic", '"chess 960"'),
        ("chess level 3", "leave the level out"),
    ],
)
def test_what_has_no_environment_is_refused(game, advice):
    with pytest.raises(Refusal, match=advice):
        env(game)


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import tablehall.pettingzoo"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].endswith("pip install 'tablehall[learning]'")


@pytest.mark.parametrize("action", [0, 3, -1, 1.0, None, "call", [1]])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    (table := env("poker limit")).reset(seed=0)
    table.step(1)
    agent, before = table.agent_selection, table.last()
    with pytest.raises(Refusal, match=r"1 \(call\), 2 \(raise\)"):
        table.step(action)
    np.testing.assert_equal((table.agent_selection, table.last()), (agent, before))


def test_calls_out_of_order_say_to_reset():
    table = env("poker limit")
    for call in (table.last, table.agent_iter, partial(table.step, 1), partial(table.observe, "player_0")):
        with pytest.raises(Refusal, match="reset"):
            call()
    table.reset()
    for action in (0, None, None):
        table.step(action)
    with pytest.raises(Refusal, match="reset"):
        table.step(None)


def test_a_seed_fixes_the_later_deals_too_and_they_differ():
    def deals(seed):
        (table := env("poker limit")).reset(seed=seed)
        return [table.reset() or table.observe("player_0")["observation"].tobytes() for _ in range(5)]

    assert deals(1) == deals(np.int64(1)) != deals(2)
    assert len(set(deals(1))) == 5


@pytest.mark.parametrize("game", ["poker limit", "poker", "chess"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_plays_on_alone(game, duplicate):
    (table := env(game)).reset(seed=0)
    before, other = table.last(), duplicate(table)
    other.step(action := before[0]["action_mask"].nonzero()[0][-1])
    np.testing.assert_equal(table.last(), before)
    table.step(action)
    np.testing.assert_equal(table.last(), other.last())


def test_a_sample_is_any_action_of_the_mask_alike():
    (space := env("poker").action_space("player_0")).seed(0)
    counts = Counter(space.sample(np.array([1, 0, 0, 1, 0, 0, 1], np.int8)) for _ in range(3000))
    assert counts == pytest.approx({0: 1000, 3: 1000, 6: 1000}, rel=0.1)
    assert {space.sample() for _ in range(100)} == set(range(7))
    with pytest.raises((AssertionError, ValueError), match="shape"):
        space.sample(np.ones(3, np.int8))


def test_rendering_shows_a_spectator_s_view(capsys):
    (table := env("poker limit", render_mode="ansi")).reset(seed=0)
    env("poker limit", render_mode="human").reset(seed=0)
    assert capsys.readouterr().out.strip() == table.render()
    assert "pot 3" in table.render()
    assert "You hold" not in table.render()
    with pytest.raises(Refusal, match="ansi"):
        env("chess", render_mode="rgb_array")


def test_another_game_needs_only_an_encoding(monkeypatch):
    nim = load_game("nim")

    class Takes(Encoding):
        shape, actions = (1,), ("the least",)

        def observe(self, view, seat):
            return [0.5]

        def legal(self, view):
            return {0: nim.legal(view)[0]}

    monkeypatch.setattr(type(nim), "encoding", lambda self, format: Takes())
    (table := env("nim")).reset()
    while not any(table.terminations.values()):
        assert table.last()[0]["observation"].tolist() == [0.5]
        table.step(0)
    assert sorted(table.rewards.values()) == [0, 1]
