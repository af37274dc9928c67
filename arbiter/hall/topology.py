"""`Topology`: how tables are found and wallets are held, with one arbiter or many. The wiring chooses which."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager

from sqlalchemy import Connection

from arbiter.players.profiles import Profile
from arbiter.table import AnyTable
from arbiter.table.terms import Terms


class Topology(ABC):
    """`cluster/single_arbiter.py` and `cluster/sharded.py` implement it."""

    is_lobby: bool
    """Whether this arbiter is the one that has the challenges, and stores sanctions and preferences."""
    knows_all_seats: bool
    """Whether the index of tables always has every table at which a player sits, with no `survey`."""

    @abstractmethod
    def require_lobby(self) -> None:
        """Raises `Elsewhere` unless this arbiter is the lobby's, so that the call is forwarded."""

    # Finding tables

    @abstractmethod
    async def survey(self, players: Collection[str], *, with_games: bool = False) -> None:
        """Puts every table at which these players sit into the index. `with_games` also loads whose turn it is."""

    @abstractmethod
    async def playing(self, players: Collection[str]) -> set[str]:
        """Those of these players who sit at an unfinished table, other than one of correspondence."""

    @abstractmethod
    async def listed(self, offset: int, limit: int) -> Sequence[AnyTable]:
        """A page of the hall's public tables that are open, the oldest first."""

    @abstractmethod
    async def listed_elsewhere(self, limit: int) -> Sequence[AnyTable]:
        """Other arbiters' public tables that this one lists in service discovery, because it has none of its own."""

    @abstractmethod
    async def vacant(self, terms: Terms) -> Sequence[AnyTable]:
        """The hall's public tables on these terms at which a seek may be seated."""

    # Wallets

    @abstractmethod
    def holding(self, *players: str, needed: bool = True) -> AbstractAsyncContextManager[None]:
        """Holds these players' wallets for a block, if that is `needed`. Only then may they be read or taken from."""

    @abstractmethod
    def holds(self, player: str) -> bool:
        """Whether this arbiter holds a player's wallet."""

    @abstractmethod
    async def with_wallet(self, player: str) -> Profile:
        """A caller's profile with their wallet as it is just now. It is not held, so it is only to be shown."""

    # Starting and stopping

    @abstractmethod
    def take_over(self, connection: Connection, hall_time: float) -> None:
        """At start-up, gives up the ownership of tables that this process will not load."""

    @abstractmethod
    def hand_over(self) -> None:
        """At shutdown, releases what other arbiters can go on with."""

    @abstractmethod
    def may_be_deposed(self) -> bool:
        """Whether this process has been paused for so long that another arbiter may have adopted its tables."""
