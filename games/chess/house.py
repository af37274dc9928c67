"""The house's chess player: Stockfish at a table that names a level, and otherwise the built-in beginner."""

import logging
from random import Random
from typing import NamedTuple

from chess.engine import Limit

from games.chess.agents import Beginner
from games.chess.uci import Options, Stockfish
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


class Levelled(Stockfish):
    """Stockfish, weakened to the level that the view names."""

    effort = 1.0

    def act(self, view: Json) -> str:
        if self.random.random() < LEVELS[view["level"] - 1].beginner_share:
            return Beginner(self.random).act(view)
        return super().act(view)

    def _plan(self, view: Json, spent: float) -> tuple[Limit, Options]:
        skill, depth, seconds, _ = LEVELS[view["level"] - 1]
        seconds *= self.effort
        if clocks := view.get("clocks"):
            seconds = min(seconds, max(clocks[0 if self._board.turn else 1] / 1000 - spent, 0) / _MOVES_TO_BUDGET)
        return Limit(time=max(seconds, 0.005), depth=depth), {"Skill Level": skill}


class House(Agent):
    """Plays as `Levelled` or as `Beginner`. If Stockfish fails, it says so at the table and goes on as `Beginner`."""

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self.table_talk: list[str] = []
        self.effort = 1.0
        """The share of its level's time that a search takes. Whoever runs the agent lowers it when busy."""
        self._player: Agent | None = None

    def observe(self, view: Json) -> None:
        self._player_for(view).observe(view)

    def act(self, view: Json) -> str:
        if isinstance(player := self._player_for(view), Levelled):
            player.effort = self.effort
        try:
            return player.act(view)
        except Failure as failure:
            return self._fall_back(_STOPPED, failure).act(view)

    def _player_for(self, view: Json) -> Agent:
        try:
            self._player = self._player or (Levelled if "level" in view else Beginner)(self.random)
        except Refusal as refusal:
            return self._fall_back(_MISSING if refusal.condition == "not-found" else _NOT_STARTING, refusal)
        return self._player

    def _fall_back(self, trouble: str, error: Exception) -> Agent:
        log.warning("%s %s", trouble, error)
        self.table_talk.append(trouble)
        self._player = Beginner(self.random)
        return self._player
