"""Finds games and agents through entry points, and imports each only when it is asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import signature
from random import Random

from tablehall._agent import Agent, RandomAgent
from tablehall._game import Game
from tablehall._refusal import Refusal
from tablehall._text import Text
from tablehall._user_code import SPELLING, describe, load_maker


@cache
def registered(group: str) -> dict[str, EntryPoint]:
    """The entry points of the group `tablehall.GROUP`, by name and in that order."""
    return {point.name: point for point in sorted(entry_points(group=f"tablehall.{group}"), key=lambda p: p.name)}


def game_names() -> list[str]:
    """The installed games."""
    return list(registered("games"))


@cache
def load_game(name: str) -> Game:
    """The installed game of that name, or a `Refusal` that lists them."""
    if name not in registered("games"):
        unknown = Text('There is no game called "{name}" here.', name=name)
        choice = Text("Choose from: {names}.", names=", ".join(game_names()))
        raise Refusal("not-found", Text.joined(" ", (unknown, choice)))
    game: Game = registered("games")[name].load()()
    return game


def agent_names(game: str) -> list[str]:
    """The installed agents that play a game."""
    return ["random", *(name.partition(".")[2] for name in registered("agents") if name.startswith(f"{game}."))]


def load_agent(game: str, name: str, random: Random | None = None) -> Agent:
    """A new agent for one seat, or a `Refusal` that says what is wrong.

    `name` is an installed agent's, or else `module:Class` or `path/to/file.py:Class`, which is imported. In place
    of a class it may name a function that takes no arguments and returns one's instance.
    """
    if ":" in name:
        return _authors_agent(game, name, random)
    if name not in (names := agent_names(game)):
        choices = f"Choose from: {', '.join(names)}; or name your own as {SPELLING}."
        raise Refusal("not-found", f'There is no {game} agent called "{name}". {choices}')
    if name == "random":
        return RandomAgent(load_game(game), random)
    agent: Agent = registered("agents")[f"{game}.{name}"].load()(random)
    return agent


def _authors_agent(game: str, reference: str, random: Random | None) -> Agent:
    """An agent from an author's class or function, or a `Refusal`.

    What is no `Agent` is offered to the game's adapters, each of which wraps another engine's player or returns None.
    """
    load_game(game)
    maker, name = load_maker(reference), reference.rpartition(":")[2]
    adapters = {key: point for key, point in registered("adapters").items() if key.startswith(f"{game}.")}
    try:
        made = maker if isinstance(maker, type) else maker()
        if isinstance(made, type) and issubclass(made, Agent):
            return _make(made, random)
        if isinstance(made, Agent):
            made.random = random or Random()
            return made
        for point in adapters.values():
            if isinstance(agent := point.load()(made, random), Agent):
                return agent
    except Exception as error:
        doing = f"Making a {name}" if isinstance(maker, type) else f"Calling {name}"
        raise Refusal("malformed", f"{doing} raised {describe(error)}") from error
    others = "".join(f", nor a player for {key.partition('.')[2]}" for key in adapters)
    what = f"{name} is not a subclass of" if made is maker else f"{name} returned {made!r:.60}, which is not a"
    raise Refusal("malformed", f"{what} tablehall.Agent{others}. Make it one.")


def _make(kind: type[Agent], random: Random | None) -> Agent:
    """An instance of an author's class, with `random` set even if its `__init__` takes none or does not call ours."""
    takes_one = kind.__init__ is Agent.__init__ or "random" in signature(kind).parameters
    agent = kind(random=random) if takes_one else kind()
    if not (takes_one and hasattr(agent, "random")):
        agent.random = random or Random()
    return agent
