"""`RoomKind`: what a feature that has chat rooms provides, so that people can join them."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from tablehall import Text


class RoomFacts(NamedTuple):
    """What rooms is told about a room when someone is let in."""

    subject: str
    playing: list[str]
    """The accounts from whom the others' talk is held back."""


class RoomKind(ABC):
    """A family of chat rooms, such as the tables' rooms. Rooms are known by their name: the part before the @."""

    @abstractmethod
    def has(self, room: str) -> bool:
        """Whether a name is of this kind. The room need not exist."""

    @abstractmethod
    def facts(self, room: str) -> RoomFacts: ...

    def is_loaded(self, room: str) -> bool:
        """False if `load` must be awaited before anyone is let in."""
        return True

    async def load(self, room: str) -> None:  # noqa: B027
        """Reads what the room is about from the database. Raises a `Refusal` if there is no such room."""

    def objection(self, room: str, account: str) -> Text | None:
        """For a room that is only for members, why an account may not be in it. None if it may."""
        return None

    def table_of(self, room: str) -> str | None:
        """The table that words said in the room are addressed to, if any."""
        return None

    def entered(self, room: str, devices: list[str]) -> None:  # noqa: B027
        """Shows devices that have just come in what they need to see."""

    def stayed(self, room: str, devices: list[str]) -> None:  # noqa: B027
        """Is given the devices that are still in the room, after rooms or the arbiter has connected again."""

    def left(self, room: str, device: str) -> None:  # noqa: B027
        """Is called after a device has left the room."""
