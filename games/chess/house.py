"""The house's chess player: the built-in beginner, or at a level Stockfish, or in a variant our own search."""

import logging
from random import Random
from typing import NamedTuple

import chess
from chess.engine import Limit

from games.chess.agents import Beginner
from games.chess.fen import board_of
from games.chess.uci import Options, Stockfish
from games.chess.variant_search import Strength, best_move
from tablehall import Agent, Failure, Json, Refusal, Text

log = logging.getLogger(__name__)

_STOPPED = Text("Stockfish has stopped working, so the built-in opponent plays this game in its place.")
_MISSING = Text("Stockfish is not installed here, so the built-in opponent plays this game in its place.")
_NOT_STARTING = Text("Stockfish does not start, so the built-in opponent plays this game in its place.")

_MOVES_TO_BUDGET = 40


class Level(NamedTuple):
    """How well the house plays at one level: Stockfish's "Skill Level", and the limits of its search."""

    skill: int
    plies: int
    seconds: float
    beginner_share: float = 0
    """The share of moves that `Beginner` plays, since Stockfish at its weakest is still far stronger."""


LEVELS = (
    Level(0, 1, 0.05, beginner_share=0.8),
    Level(1, 2, 0.1, beginner_share=0.4),
    Level(4, 3, 0.1),
    Level(7, 5, 0.2),
    Level(10, 7, 0.3),
    Level(13, 10, 0.4),
    Level(17, 14, 0.6),
    Level(20, 22, 1),
)
VARIANT_LEVELS = (
    Strength(1, 0.05, noise=4),
    Strength(1, 0.1, noise=1.5),
    Strength(2, 0.15, noise=1),
    Strength(2, 0.2, noise=0.4),
    Strength(3, 0.3, noise=0.3),
    Strength(3, 0.4, noise=0.15),
    Strength(4, 0.6, noise=0.1),
    Strength(8, 1, noise=0.05),
)


class Searcher(Agent):
    """Plays a variant at the level that the view names."""

    effort = 1.0

    def act(self, view: Json) -> str:
        board, strength = board_of(view), VARIANT_LEVELS[view["level"] - 1]
        seconds = _affordable(strength.seconds * self.effort, view, board.turn)
        return best_move(board, strength._replace(seconds=seconds), self.random).uci()


class Levelled(Stockfish):
    """Stockfish, weakened to the level that the view names."""

    effort = 1.0

    def act(self, view: Json) -> str:
        if self.random.random() < LEVELS[view["level"] - 1].beginner_share:
            return Beginner(self.random).act(view)
        return super().act(view)

    def _plan(self, view: Json, spent: float) -> tuple[Limit, Options]:
        skill, depth, seconds, _ = LEVELS[view["level"] - 1]
        seconds = _affordable(seconds * self.effort, view, self._board.turn, spent)
        return Limit(time=max(seconds, 0.005), depth=depth), {"Skill Level": skill}


class House(Agent):
    """Plays as `Levelled`, `Searcher` or `Beginner`. If Stockfish fails, it says so and goes on as `Beginner`."""

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self.table_talk: list[str] = []
        self.effort = 1.0
        """The share of its level's time that a search takes. Whoever runs the agent lowers it when busy."""
        self._player: Agent | None = None

    def observe(self, view: Json) -> None:
        self._player_for(view).observe(view)

    def act(self, view: Json) -> str:
        if isinstance(player := self._player_for(view), Levelled | Searcher):
            player.effort = self.effort
        try:
            return player.act(view)
        except Failure as failure:
            return self._fall_back(_STOPPED, failure).act(view)

    def _player_for(self, view: Json) -> Agent:
        at_a_level = Searcher if "variant" in view else Levelled
        try:
            self._player = self._player or (at_a_level if "level" in view else Beginner)(self.random)
        except Refusal as refusal:
            return self._fall_back(_MISSING if refusal.condition == "not-found" else _NOT_STARTING, refusal)
        return self._player

    def _fall_back(self, trouble: str, error: Exception) -> Agent:
        log.warning("%s %s", trouble, error)
        self.table_talk.append(trouble)
        self._player = Beginner(self.random)
        return self._player


def _affordable(seconds: float, view: Json, colour: chess.Color, spent: float = 0) -> float:
    """So many seconds for a search, or fewer if the clock is low."""
    if not (clocks := view.get("clocks")):
        return seconds
    return min(seconds, float(max(clocks[0 if colour else 1] / 1000 - spent, 0)) / _MOVES_TO_BUDGET)
