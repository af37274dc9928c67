"""Agents: the part of a bot that chooses actions."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar

from tablehall._game import Game, Json


class Agent(ABC):
    """Plays one seat at one table. Register one as `GAME.NAME` under the entry point group `tablehall.agents`."""

    plays_variants: ClassVar[bool] = True
    """False for an agent that can play none of its game's variants. `tablehall bot` and the arena then refuse those."""

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or Random()

    @abstractmethod
    def act(self, view: Json) -> str:
        """The action to play, given the seat's view on its turn."""

    def observe(self, view: Json) -> None:  # noqa: B027 - most agents keep no memory
        """Called with every view of the seat, in order, and before `act` on the same view."""


class RandomAgent(Agent):
    """Plays any game, badly."""

    def __init__(self, game: Game, random: Random | None = None) -> None:
        super().__init__(random)
        self._game = game

    def act(self, view: Json) -> str:
        return self.random.choice(self._game.legal(view))
