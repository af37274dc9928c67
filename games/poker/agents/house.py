"""The house's poker player, which picks an agent to suit each hand."""

from functools import cached_property
from random import Random

from games.poker.agents.novice import Novice
from games.poker.agents.steady import Steady
from games.poker.agents.watchful import Watchful
from games.poker.house_choice import temper_of
from games.poker.limit.agents import Adaptive, is_heads_up_limit
from games.poker.limit.extra import has_extra
from games.poker.no_limit.agent import Ranger
from games.poker.variants import VARIANTS
from tablehall import Agent, Json


class House(Agent):
    """Plays at the level and in the style that the view's `house` names.

    Easy is `Novice`, and medium is `Steady`. Hard is `Ranger` in no-limit hold'em; `Watchful` in the other games
    without a fixed limit; `adaptive` in heads-up limit hold'em, if the `agents` extra is installed and no style is
    named; and otherwise `Steady`.
    """

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self.effort = 1.0
        """The share of its usual time that `Steady` takes. Whoever runs the agent lowers it when busy."""
        self._novice, self._steady, self._ranger = Novice(self.random), Steady(self.random), Ranger(self.random)
        self._watchful = Watchful(self.random)

    def act(self, view: Json) -> str:
        self._novice.effort = self._steady.effort = self._watchful.effort = self.effort
        temper = temper_of(view.get("house", ()), view["seat"])
        self._novice.temper = self._steady.temper = self._watchful.temper = self._ranger.temper = temper
        return self._agent(view).act(view)

    def observe(self, view: Json) -> None:
        self._agent(view).observe(view)

    def _agent(self, view: Json) -> Agent:
        choice = view.get("house", ())
        if "easy" in choice:
            return self._novice
        if VARIANTS[view["variant"]].limit != "Fixed-limit" and "medium" not in choice:
            return self._ranger if view["variant"] == "holdem" else self._watchful
        return self._specialist if not choice and is_heads_up_limit(view) else self._steady

    @cached_property
    def _specialist(self) -> Agent:
        return Adaptive(self.random) if has_extra() else self._steady
