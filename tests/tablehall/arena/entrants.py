"""Agents with known habits, for the arena's tests."""

import random

from tablehall import Agent


class Caller(Agent):
    def act(self, view):
        return view["legal"][1]


class Folder(Agent):
    def act(self, view):
        return "fold"


class Raiser(Agent):
    def act(self, view):
        return view["legal"][-1]


class Moody(Agent):
    """Draws from the shared generator, remembers its turns, and prints."""

    turns = 0

    def act(self, view):
        print("Thinking")
        self.turns += 1
        return "fold" if self.turns % 7 == 0 else random.choice(view["legal"][1:])


class Witness(Caller):
    tables = []  # noqa: RUF012 - the test reads what every instance saw

    def __init__(self):
        self.tables.append(views := [])
        self.views = views

    def observe(self, view):
        self.views.append(view)


class Crasher(Agent):
    def act(self, view):
        return view["no such key"]


class Quitter(Agent):
    def act(self, view):
        raise SystemExit


class Cheat(Agent):
    def act(self, view):
        return "e2e5"


class Mute(Agent):
    def act(self, view):
        return None
