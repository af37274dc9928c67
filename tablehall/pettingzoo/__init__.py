"""Games as PettingZoo environments, and a seat at a table for what has learnt in one. It needs the `learning` extra."""

from importlib.util import find_spec

if not all(map(find_spec, ("pettingzoo", "gymnasium", "numpy"))):
    raise ModuleNotFoundError(
        "tablehall.pettingzoo needs the learning extra. Install it: pip install 'tablehall[learning]'",
        name="pettingzoo",
    )

from tablehall.pettingzoo._environment import env
from tablehall.pettingzoo._trained_agent import TrainedAgent

__all__ = ["TrainedAgent", "env"]
