"""Agents that go wrong, for another process to load."""

import os
import re
import time
from itertools import count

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


class Frozen(Wayward):
    def act(self, view):
        self.freeze()
