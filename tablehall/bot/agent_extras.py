"""What an agent may have beyond `act` and `observe`."""

from abc import abstractmethod
from typing import Protocol, SupportsFloat, runtime_checkable

from tablehall._agent import Agent
from tablehall.bot.agent_thread import Hang


@runtime_checkable
class Hurriable(Protocol):
    effort: float
    """The share of its usual time that an agent should take, which is less than 1 while other tables wait."""


class Remote(Agent):
    """An agent that stands for one in another process."""

    @property
    @abstractmethod
    def is_loading(self) -> bool:
        """Whether its process is still starting, so that the agent itself has not been called."""

    @abstractmethod
    def release(self, *, is_hung: bool) -> Hang:
        """Ends the agent, even in the middle of a call. It may block for a few seconds."""


def take_talk(agent: Agent) -> list[str]:
    """Takes the lines that an agent has yet to say out of its `table_talk`."""
    waiting = getattr(agent, "table_talk", ())
    return [str(waiting.pop(0)) for _ in range(len(waiting))] if isinstance(waiting, list) else []


def advantage_of(agent: Agent) -> float | None:
    """How well the agent says that it stands, if it does.

    An agent may use the name for something else, such as a learner's array, and that must not cost it its turn.
    """
    try:
        advantage = getattr(agent, "advantage", None)
        return float(advantage) if isinstance(advantage, SupportsFloat) else None
    except Exception:
        return None
