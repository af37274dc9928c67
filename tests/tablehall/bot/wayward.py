"""Agents that go wrong, for another process to load."""

import atexit
import os
import re
import time
from itertools import count
from pathlib import Path

from tablehall import Agent

CALLS = count(1)


class Wayward(Agent):
    """Does what the view's `do` says. Otherwise it names its process, and how often that has been asked."""

    def act(self, view):
        return getattr(self, view.get("do", "count"))()

    def count(self):
        self.advantage, self.table_talk = -3, ["Oops."]
        return f"{os.getpid()} {next(CALLS)}"

    def spin(self):
        while True:
            pass

    def sleep(self):
        time.sleep(1000)

    def freeze(self):
        re.fullmatch("(a+)+b", "a" * 99)  # It holds the interpreter's lock.

    def crash(self):
        os._exit(7)

    def fail(self):
        return 1 / 0


class Homely(Agent):
    """Has habits that were harmless in the bot's own process."""

    def act(self, view):
        self.advantage = Array()
        if "save" in view:
            atexit.register(lambda: time.sleep(0.5) or Path(view["save"]).write_text("model"))
            time.sleep(1000)
        if "freeze" in view:
            print(os.getpid(), flush=True)
            Wayward().freeze()
        return input() if "ask" in view else "e2e4"


class Array:
    def __float__(self):
        raise TypeError("only length-1 arrays can be converted to Python scalars")


class Frozen(Wayward):
    def act(self, view):
        self.freeze()
