"""What a tester's own steps may use of the bot that runs them."""

from collections.abc import Callable
from typing import Any, Protocol

from tablehall._kit.stack import Stack
from tablehall.wire.protocol import Notice, State


class ScriptedBot(Protocol):
    """The bot that runs a script. It is the first argument of every step."""

    jid: str | None
    """The bot's bare JID. None until it has logged in."""
    answer: Notice | None
    """The notice that answered the bot's last command, if one did."""
    moves: int
    """How many of the bot's actions the hall has accepted, at all tables."""
    patience: float
    """The seconds that any wait may take."""
    stack: Stack

    @property
    def table(self) -> State | None:
        """The latest state of the table at which the bot last sat down or began to watch."""

    async def do(self, text: str) -> None:
        """Runs a step, written as in a script but without its keyword."""

    async def command(self, words: str, to: str | None = None) -> Notice | None:
        """Sends a command, as `Client.command` does. The notice that it returns is also kept as `answer`."""

    async def act(self, state: State, words: str) -> None:
        """Sends an action, as `Client.act` does, and counts it in `moves`."""

    async def expect(self, what: str, fits: Callable[[Notice], object]) -> Notice:
        """Returns the first notice that fits and that no step has taken yet, waiting for one if need be.

        After `patience` seconds it raises a `Failure`, in which `what` says what was awaited.
        """

    async def sees(self, what: str, fits: Callable[[State], Any] = ...) -> State:
        """Returns the state of the bot's table as soon as it fits. Fails after `patience` seconds, as `expect` does."""
