"""A PettingZoo AEC environment for any game that has an `Encoding`."""

from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict, Space
from pettingzoo import AECEnv

from tablehall._game import Episode, Seat
from tablehall._refusal import Refusal
from tablehall.pettingzoo._action_space import ActionSpace
from tablehall.pettingzoo._task import Observation, Task

_RENDER_MODES = ("ansi", "human")


def env(game: str, *, render_mode: str | None = None) -> "Environment":
    """Returns an environment for a game as players type it, such as "poker limit" or "chess 960", or raises `Refusal`.

    With the `render_mode` "ansi", `render` returns what a spectator sees. With "human" each step prints it.
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise Refusal("malformed", f'There is no render_mode {render_mode!r}. Choose "ansi" or "human".')
    return Environment(Task.named(game), render_mode)


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """Plays one game or hand in each episode. `player_N` has seat N, and all are rewarded at the end.

    It checks actions and the order of calls itself, since PettingZoo's wrappers for that would cost more than a step.
    """

    def __init__(self, task: Task, render_mode: str | None) -> None:
        super().__init__()
        self._task, self.render_mode, self._random = task, render_mode, Random()
        self.metadata = {
            "name": f"tablehall_{task.game.name}_v0",
            "render_modes": [*_RENDER_MODES],
            "is_parallelizable": False,
        }
        self.action_names = tuple(task.encoding.actions)
        self.possible_agents = [f"player_{seat}" for seat in range(task.format.seats)]
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: ActionSpace(len(self.action_names)) for agent in self.possible_agents}
        self.agents: list[str] = []
        self._seats = [Seat(agent, task.format.stack or 0) for agent in self.possible_agents]
        self._episode: Episode | None = None

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a new game. A seed fixes this deal and those after it. No options are read."""
        game, format, encoding = self._task
        if seed is not None:
            self._random.seed(int(seed))
        deal = game.deal(format, self._seats, None, self._random)
        assert deal, "a full table is ready"
        # A quick episode's views may lack what the game's text needs.
        quick = None if self.render_mode else encoding.quick_start(deal.setup)
        self._episode = quick or game.start(deal.setup)
        self.agents = agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._skip_agent_selection = None
        self._pass_turn(self._episode)

    def step(self, action: int | None) -> None:
        """Plays the selected agent's action. One that its mask forbids raises `Refusal`, and changes nothing."""
        episode = self._begun()
        if not self.agents:
            raise Refusal("out-of-turn", "The episode is over. Call reset() to start another.")
        if self._mover is None:
            self._was_dead_step(action)
        else:
            episode.apply(self._mover, self._task.words(action, self._legal))
            self._pass_turn(episode)

    def observe(self, agent: str) -> Observation:
        episode, seat = self._begun(), self.possible_agents.index(agent)
        if seat == self._mover:
            return self._task.observation(self._view, seat, self._legal)
        return self._task.observation(episode.view(seat), seat, ())

    def last(self, observe: bool = True) -> Any:
        self._begun()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._begun()
        return super().agent_iter(max_iter)

    def render(self) -> str | None:
        if self.render_mode is None:
            gymnasium.logger.warn('Nothing is rendered. Make the environment with render_mode="ansi" or "human".')
            return None
        text = self._task.game.text(self._begun().view(None), None, self.possible_agents, "letters")
        text = text.replace("`", "").strip("\n")
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Does nothing, since the environment holds no window, file or process."""

    def _new_observation_space(self) -> Dict:
        numbers = Box(0, 1, self._task.encoding.shape, np.float32)
        return Dict({"observation": numbers, "action_mask": Box(0, 1, (len(self.action_names),), np.int8)})

    def _begun(self) -> Episode:
        if self._episode is None:
            raise Refusal("out-of-turn", "No episode has begun. Call reset() first.")
        return self._episode

    def _pass_turn(self, episode: Episode) -> None:
        """Selects the agent to act, or if the game is over rewards and terminates them all."""
        encoding, agents = self._task.encoding, self.possible_agents
        if episode.outcome:
            self._mover: int | None = None
            self.rewards = dict(zip(agents, map(encoding.reward, episode.outcome.scores), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(agents, True)
            self.agent_selection = agents[0]
        else:
            self._mover = seat = episode.turn[0]
            self._view = episode.view(seat)
            self._legal = encoding.legal(self._view)
            self.agent_selection = agents[seat]
        if self.render_mode == "human":
            self.render()
