"""The house's levels."""

from random import Random

import pytest

from games.chess import house
from tablehall import Failure, Refusal, Seat, load_agent
from tests.games.chess.boards import CHESS, after
from tests.lab.programs import require


def dealt(words):
    format = CHESS.configure(words.split())
    return format, CHESS.start(CHESS.deal(format, [Seat("a"), Seat("b")], None, Random(0)).setup)


@pytest.mark.parametrize("words", ["level 3", "960 Level 3", "level 3 960", "from 4k3/8/8/8/8/8/4P3/4K3 w level 3"])
def test_a_level_shows_in_the_title_and_the_view_and_cannot_be_rated(words):
    format, position = dealt(words)
    assert format.title.endswith(" level 3")
    assert position.view(0)["level"] == 3
    assert not format.rateable


@pytest.mark.parametrize("words", ["level", "level 0", "level 9", "level ³", "level hard", "level 1 level 2"])
def test_a_wrong_level_is_told_the_range(words):
    with pytest.raises(Refusal, match=f"from 1 to {len(house.LEVELS)}"):
        CHESS.configure(words.split())


def test_the_usual_view_has_no_level():
    assert "level" not in after().view(0)


@pytest.mark.parametrize("level", range(1, 9))
def test_stockfish_plays_every_level_without_a_word(level):
    require("stockfish", "/usr/games")
    agent, view = load_agent("chess", "house"), dealt(f"level {level}")[1].view(0) | {"clocks": [2000, 2000]}
    assert agent.act(view) in CHESS.legal(view)
    assert (type(agent._player), agent.table_talk) == (house.Levelled, [])


def test_without_stockfish_the_house_says_so_once_and_plays_on(monkeypatch):
    monkeypatch.setattr(house.Levelled, "command", "/absent/stockfish")
    agent, view = load_agent("chess", "house"), dealt("level 5")[1].view(0)
    agent.observe(view)
    assert agent.act(view) in CHESS.legal(view)
    assert agent.table_talk == [
        "Stockfish is not installed here, so the built-in opponent plays this game in its place."
    ]


def test_when_stockfish_breaks_the_house_says_so_and_plays_on(monkeypatch):
    def breaks(*_):
        raise Failure("It died.")

    require("stockfish", "/usr/games")
    monkeypatch.setattr(house.Levelled, "act", breaks)
    agent, view = load_agent("chess", "house"), dealt("level 5")[1].view(0)
    assert agent.act(view) in CHESS.legal(view)
    assert "stopped working" in agent.table_talk[0]


def test_a_busy_house_searches_for_a_share_of_the_levels_time():
    require("stockfish", "/usr/games")
    agent, view = load_agent("chess", "house"), dealt("level 8")[1].view(0)
    agent.effort = 0.02
    assert agent.act(view) in CHESS.legal(view)
    assert agent._player._plan(view, 0)[0].time == 0.02 * house.LEVELS[-1].seconds
