"""Finds games and agents through entry points, and imports each only when it is asked for."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import signature
from random import Random

from tablehall._agent import Agent, RandomAgent
from tablehall._game import Game
from tablehall._refusal import Refusal
from tablehall._text import Text
from tablehall._user_code import SPELLING, describe, load_class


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

    `name` is an installed agent's, or else `module:Class` or `path/to/file.py:Class`, which is imported.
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
    """An agent of an author's class, or a `Refusal`.

    A class that is no `Agent` is offered to the game's adapters, each of which wraps another engine's player class or
    returns None.
    """
    load_game(game)
    kind = load_class(reference)
    adapters = {name: point for name, point in registered("adapters").items() if name.startswith(f"{game}.")}
    try:
        if issubclass(kind, Agent):
            return _make(kind, random)
        for point in adapters.values():
            if isinstance(agent := point.load()(kind, random), Agent):
                return agent
    except Exception as error:
        raise Refusal("malformed", f"Making a {kind.__name__} raised {describe(error)}") from error
    others = "".join(f", nor a player for {name.partition('.')[2]}" for name in adapters)
    raise Refusal("malformed", f"{kind.__name__} is not a subclass of tablehall.Agent{others}. Make it one.")


def _make(kind: type[Agent], random: Random | None) -> Agent:
    """An instance of an author's class, with `random` set even if its `__init__` takes none or does not call ours."""
    takes_one = kind.__init__ is Agent.__init__ or "random" in signature(kind).parameters
    agent = kind(random=random) if takes_one else kind()
    if not (takes_one and hasattr(agent, "random")):
        agent.random = random or Random()
    return agent
