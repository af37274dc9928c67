"""Finding games and agents by name."""

import subprocess
import sys
from random import Random

import pytest

from tablehall import Refusal, game_names, load_agent, load_game


@pytest.mark.parametrize("name", game_names())
def test_a_game_is_registered_under_its_own_name(name):
    assert load_game(name).name == load_game(name).example.split()[0] == name


def test_an_unknown_game_or_agent_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r'no game called "go".*chess.*poker'):
        load_game("go")
    with pytest.raises(Refusal, match=r'no chess agent called "deep".*random.*house'):
        load_agent("chess", "deep")
    with pytest.raises(Refusal, match='no game called "go"'):
        load_agent("go", "random")


@pytest.mark.parametrize("name", ["random", "house"])
def test_agents_with_the_same_seed_play_alike(name):
    game = load_game("chess")
    view = game.empty_view(game.configure([]))
    first, second = (load_agent("chess", name, Random(1)) for _ in range(2))
    assert [first.act(view) for _ in range(8)] == [second.act(view) for _ in range(8)]


def test_listing_games_imports_none_of_them():
    program = "import sys, tablehall; tablehall.game_names(); print('games' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
