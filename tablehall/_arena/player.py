"""What a table asks of an entrant, and the player that answers from an agent in this process."""

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random

from tablehall._agent import Agent
from tablehall._game import Json
from tablehall._plugins import load_agent
from tablehall._refusal import Refusal
from tablehall._user_code import describe


class Fault(Exception):
    """An entrant did something that forfeits. The message says what, in words that follow "it"."""


class Stopped(Fault):
    """A fault that cost the entrant its process: a hang, a crash or too much memory."""


class Unfit(Fault):
    """The entrant's agent could not be made. `reason` is a whole sentence."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"did not load: {reason}")
        self.reason = reason


class Player(ABC):
    """An entrant at a table. Each method raises `Fault` for whatever the entrant does wrong."""

    observes = False
    """Whether it wants the views on which it is not to act. Known after `start`."""

    @abstractmethod
    def start(self, seed: str, shared_seed: str) -> None:
        """Makes a new agent. The seeds are for its own generator, and for the shared ones of its process."""

    @abstractmethod
    def observe(self, view: Json) -> None: ...

    @abstractmethod
    def act(self, view: Json) -> str: ...

    def close(self) -> None:  # noqa: B027 - only a process needs it
        """Ends whatever it has running. It can be started again."""


class LocalPlayer(Player):
    """Calls an agent in this process. Exceptions of the kinds in `caught` are its faults."""

    def __init__(self, game: str, name: str, caught: tuple[type[BaseException], ...] = (Exception, SystemExit)) -> None:
        self._game, self._name, self._caught = game, name, caught

    def start(self, seed: str, shared_seed: str) -> None:
        seed_shared_generators(shared_seed)
        try:
            self.agent = load_agent(self._game, self._name, Random(seed))
        except Refusal as refusal:
            raise Unfit(refusal.text) from None
        except self._caught as error:
            raise Unfit(f"Making it raised {describe(error)}") from None
        self.observes = type(self.agent).observe is not Agent.observe

    def observe(self, view: Json) -> None:
        self._call(self.agent.observe, view)

    def act(self, view: Json) -> str:
        self.observe(view)
        return as_action(self._call(self.agent.act, view))

    def _call(self, method: Callable[[Json], object], view: Json) -> object:
        try:
            return method(view)
        except self._caught as error:
            raise Fault(f"raised {describe(error)}.") from None


def as_action(answer: object) -> str:
    if not isinstance(answer, str):
        raise Fault(f"answered {answer!r:.60}, but an action is a string.")
    return answer


def seed_shared_generators(seed: str) -> None:
    """Seeds `random` and `numpy.random`, for agents that draw from those and not from their own generator."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(Random(seed).getrandbits(32))
