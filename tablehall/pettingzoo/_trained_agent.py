"""Seats a policy that was trained in an environment at a real table, or in the arena."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

from tablehall._agent import Agent
from tablehall._game import Json
from tablehall.pettingzoo._task import Observation, Task


class TrainedAgent(Agent):
    """An `Agent` that is given the observations of `env(game)`, and answers with that environment's actions."""

    game: ClassVar[str]
    """The words that the environment was made with: "poker limit"."""

    @abstractmethod
    def choose(self, observation: Observation) -> int:
        """Returns an action that the observation's `action_mask` allows."""

    def act(self, view: Json) -> str:
        legal = self._task.encoding.legal(view)
        return self._task.words(self.choose(self._task.observation(view, None, legal)), legal)

    @cached_property
    def _task(self) -> Task:
        return Task.named(self.game)
