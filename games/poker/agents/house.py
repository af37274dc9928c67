"""The house's poker player, which picks an agent to suit each hand."""

from functools import cached_property
from random import Random

from games.poker.agents.steady import Steady
from games.poker.limit.agents import Adaptive, is_heads_up_limit
from games.poker.limit.extra import has_extra
from tablehall import Agent, Json


class House(Agent):
    """Plays as `adaptive` in heads-up limit hold'em if the `agents` extra is installed, and otherwise as `Steady`."""

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self.effort = 1.0
        """The share of its usual time that `Steady` takes. Whoever runs the agent lowers it when busy."""
        self._steady = Steady(self.random)

    def act(self, view: Json) -> str:
        self._steady.effort = self.effort
        return self._agent(view).act(view)

    def observe(self, view: Json) -> None:
        self._agent(view).observe(view)

    def _agent(self, view: Json) -> Agent:
        return self._specialist if is_heads_up_limit(view) else self._steady

    @cached_property
    def _specialist(self) -> Agent:
        return Adaptive(self.random) if has_extra() else self._steady
