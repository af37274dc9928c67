"""What a tester's own steps may use of the bot that runs them."""

from collections.abc import Callable
from typing import Any, Protocol

from tablehall._kit.stack import Stack
from tablehall.wire.protocol import Notice, State


class ScriptedBot(Protocol):
    """The first argument of every step."""

    jid: str | None
    """Known once it has logged in."""
    answer: Notice | None
    """To its last command."""
    moves: int
    patience: float
    """The seconds that any wait may take."""
    stack: Stack

    @property
    def table(self) -> State | None:
        """The latest state of the table at which it last sat down or began to watch."""

    async def do(self, text: str) -> None:
        """Runs a step, written as in a script but without its keyword."""

    async def command(self, words: str, to: str | None = None) -> Notice | None:
        """As `Client.command`. The notice is also kept as `answer`."""

    async def act(self, state: State, words: str) -> None:
        """As `Client.act`, and counts as a move."""

    async def expect(self, what: str, fits: Callable[[Notice], object]) -> Notice:
        """The first notice that fits and that no step has taken, whether it has come already or comes in time."""

    async def sees(self, what: str, fits: Callable[[State], Any] = ...) -> State:
        """The state of its table, as soon as it fits."""
