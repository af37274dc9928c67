"""The topology of a hall with no shards. Its one arbiter has every table and wallet, so it never waits for another."""

from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext

from sqlalchemy import Connection

from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.players.profiles import Profile, Profiles
from arbiter.store import ownership
from arbiter.store.tables import UNFINISHED
from arbiter.table import AnyTable
from arbiter.table.terms import Terms
from components.runtime.db import schema


class SingleArbiter(Topology):
    is_lobby = knows_all_seats = True

    def __init__(self, arbiter: str, tables: TableIndex, profiles: Profiles) -> None:
        self._arbiter, self._tables, self._profiles = arbiter, tables, profiles

    def require_lobby(self) -> None:
        pass

    async def survey(self, players: Collection[str], *, with_games: bool = False) -> None:
        pass

    async def playing(self, players: Collection[str]) -> set[str]:
        return {jid for jid in players for table in self._tables.open_of(jid) if not table.terms.correspondence}

    async def listed(self, offset: int, limit: int) -> Sequence[AnyTable]:
        return self._tables.listed(offset, limit)

    async def listed_elsewhere(self, limit: int) -> Sequence[AnyTable]:
        return ()

    async def vacant(self, terms: Terms) -> Sequence[AnyTable]:
        return self._tables.vacant(terms)

    def holding(self, *players: str, needed: bool = True) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    def holds(self, player: str) -> bool:
        return True

    async def with_wallet(self, player: str) -> Profile:
        return self._profiles[player]

    def take_over(self, connection: Connection, hall_time: float) -> None:
        ownership.release(connection, (schema.tables.c.owner == self._arbiter) & ~UNFINISHED, hall_time)

    def hand_over(self) -> None:
        pass

    def may_be_deposed(self) -> bool:
        return False
