"""Tablehall's public library: write a game, an agent or a client. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from tablehall._agent import Agent
from tablehall._failure import Failure, UsageError
from tablehall._game import (
    Assessment,
    Deal,
    Encoding,
    Episode,
    Format,
    Game,
    Json,
    Outcome,
    Period,
    Position,
    Record,
    Seat,
    Step,
    Style,
    TimeControl,
    Verdict,
)
from tablehall._glossary import Glossary
from tablehall._plugins import game_names, load_agent, load_game
from tablehall._refusal import Refusal
from tablehall._text import Text
from tablehall.wire.protocol import Notice, State

if TYPE_CHECKING:
    from tablehall._client import Client
    from tablehall._kit.scripted_bot import ScriptedBot
    from tablehall._kit.snippet import snippet
    from tablehall._kit.stack import Event, Handling, Stack
else:
    # Games and headless agents need no XMPP library, which is slow to import.
    _LATER = {
        "Client": "_client",
        "Event": "_kit.stack",
        "Handling": "_kit.stack",
        "ScriptedBot": "_kit.scripted_bot",
        "Stack": "_kit.stack",
        "snippet": "_kit.snippet",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'tablehall' has no attribute {name!r}")
        return getattr(import_module(f"tablehall.{_LATER[name]}"), name)


__all__ = [
    "Agent",
    "Assessment",
    "Client",
    "Deal",
    "Encoding",
    "Episode",
    "Event",
    "Failure",
    "Format",
    "Game",
    "Glossary",
    "Handling",
    "Json",
    "Notice",
    "Outcome",
    "Period",
    "Position",
    "Record",
    "Refusal",
    "ScriptedBot",
    "Seat",
    "Stack",
    "State",
    "Step",
    "Style",
    "Text",
    "TimeControl",
    "UsageError",
    "Verdict",
    "game_names",
    "load_agent",
    "load_game",
    "snippet",
]
