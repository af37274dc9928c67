"""The process of an entrant written in Python: answers the arena's JSON lines from an agent.

Its answers can have more keys than a program's: `fault` or `unfit` if the agent failed, and `variants` at the start.
"""

import inspect
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from tablehall._agent import Agent
from tablehall._arena.player import Fault, LocalPlayer, Unfit, seed_shared_generators
from tablehall._game import Json
from tablehall._refusal import Refusal
from tablehall._user_code import load_maker, load_module

_FACTORY = "setup_ai"


class _Entrant:
    def __init__(self, name: str) -> None:
        self._name = name
        seed_shared_generators("import")

    def answer(self, request: Json) -> Json:
        try:
            if request["type"] == "start":
                return self._start(request)
            if request["type"] == "act":
                return {"action": self._player.act(request["view"])}
            self._player.observe(request["view"])
        except Refusal as refusal:
            return {"unfit": refusal.text}
        except Unfit as fault:
            return {"unfit": fault.reason}
        except Fault as fault:
            return {"fault": str(fault)}
        return {}

    def _start(self, request: Json) -> Json:
        if self._name.endswith(".py"):
            os.chdir(Path(self._name).parent)
            file = Path(self._name).name
            self._name = f"{file}:{_only_agent(file)}"
        if ":" in self._name:
            load_maker(self._name)  # Before the seeding, since an import may draw numbers, or bring in numpy.
        self._player = LocalPlayer(request["game"], self._name, caught=(BaseException,))
        self._player.start(*request["seeds"])
        return {"observe": self._player.observes, "variants": bool(self._player.agent.plays_variants)}


def _only_agent(file: str) -> str:
    """The name of the file's `setup_ai`, or else of its one agent class that no other in it extends."""
    module = load_module(file)
    if hasattr(module, _FACTORY):
        return _FACTORY
    classes = {it: name for name, it in vars(module).items() if isinstance(it, type)}
    agents = [it for it in classes if issubclass(it, Agent) or hasattr(it, "declare_action")]
    own = [it for it in agents if it.__module__ == module.__name__]
    candidates = own or [it for it in agents if not inspect.isabstract(it) and issubclass(it, Agent)]
    names = [classes[it] for it in candidates if not any(it in other.__mro__[1:] for other in candidates)]
    if len(names) == 1:
        return names[0]
    if names:
        raise Refusal("ambiguous", f"It has several agents: {', '.join(names)}. Name one, as in FILE.py:{names[0]}.")
    raise Refusal("not-found", f"It has no subclass of tablehall.Agent, no PyPokerEngine player and no {_FACTORY}.")


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keeps input and output for the arena. The agent reads nothing, and what it prints goes to standard error."""
    requests, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", 1, encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, answers


def main() -> None:
    requests, answers = _take_standard_streams()
    entrant = _Entrant(sys.argv.pop())
    with suppress(BrokenPipeError), requests, answers:
        for line in requests:
            answers.write(json.dumps(entrant.answer(json.loads(line))) + "\n")


if __name__ == "__main__":
    main()
