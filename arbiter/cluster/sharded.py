"""The topology of a cluster, as its lobby or one of its shards sees it. Others' tables are found in the database."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from arbiter.cluster.wallet_locks import WalletLocks
from arbiter.hall.topology import Topology
from arbiter.live.changes import TableChanges
from arbiter.live.index import Elsewhere, TableIndex
from arbiter.live.loader import TableLoader
from arbiter.outbound.addresses import Addresses
from arbiter.players.profiles import Profile, Profiles, read_profiles
from arbiter.store import ownership, seats
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import Lease
from arbiter.store.sharing import SharedRead
from arbiter.store.tables import UNFINISHED, StoredTable, listed, load_without_games
from arbiter.table import AnyTable, TableSummary
from arbiter.table.terms import Terms
from components.runtime.db import schema


@dataclass(eq=False)
class Sharded(Topology):
    time: HallTime
    lease: Lease
    journal: Journal
    addresses: Addresses
    profiles: Profiles
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader

    def __post_init__(self) -> None:
        self._arbiter = self.addresses.arbiter
        self.is_lobby, self.knows_all_seats = self._arbiter == self.addresses.lobby_arbiter, False
        self._holds = WalletLocks(self._arbiter, self.journal, self.profiles, self.survey)
        self._playing = SharedRead(self.journal, self._read_playing)

    def require_lobby(self) -> None:
        if not self.is_lobby:
            raise Elsewhere(self.addresses.lobby_arbiter)

    async def survey(self, players: Collection[str], *, with_games: bool = False) -> None:
        before = self._summaries_of(players)
        reusable = {id: one for id, one in before.items() if one.has_game} if with_games else before
        known = {id: seats.Known(summary.seq, summary.has_game) for id, summary in reusable.items()}
        query = partial(seats.survey, players=players, asker=self._arbiter, known=known, with_games=with_games)
        found = await self.journal.read(query)
        if gone := before.keys() - {one.id for one in found}:  # Not a table that the lobby has opened during the read.
            for summary in self._summaries_of(players).values():
                if summary.id in gone:
                    self.changes.drop(summary)
        ours = []
        for one in found:
            if (owner := self.loader.owner_of(one.id, one.owner)) == self._arbiter:
                ours.append(one)
            elif current := self.loader.summarise(one.stored) if one.stored else reusable.get(one.id):
                current.owner = owner
                self.loader.keep_summary(current)
        for one in ours:  # A table that is on its way to this arbiter has no summary, and would be missed.
            if one.status != "finished" and self.loader.is_missing(one.id):
                await self.loader.bring(one.id, one.owner)

    async def playing(self, players: Collection[str]) -> set[str]:
        return (await self._playing(players)).intersection(players)

    async def _read_playing(self, players: Collection[str]) -> set[str]:
        seated = await self.journal.read(partial(seats.open_terms, players=players))
        return {jid for jid, terms in seated if not terms.correspondence}

    async def listed(self, offset: int, limit: int) -> Sequence[AnyTable]:
        return await self._summaries(partial(listed, offset=offset, limit=limit))

    async def listed_elsewhere(self, limit: int) -> Sequence[AnyTable]:
        return await self.listed(0, limit) if self.is_lobby else ()

    async def vacant(self, terms: Terms) -> Sequence[AnyTable]:
        return await self._summaries(partial(load_without_games, wanted=schema.tables.c.vacancy == terms.key))

    def holding(self, *players: str, needed: bool = True) -> AbstractAsyncContextManager[None]:
        return self._holds.holding({*players}) if needed else nullcontext()

    def holds(self, player: str) -> bool:
        return player in self._holds.held

    async def with_wallet(self, player: str) -> Profile:
        return (await self.journal.read(partial(read_profiles, jids=[player])))[0]

    def take_over(self, connection: Connection, hall_time: float) -> None:
        """The lobby also releases the open tables that it had before the hall got shards."""
        ours = schema.tables.c.owner == self._arbiter
        ownership.release(connection, ours if self.is_lobby else ours & ~UNFINISHED, hall_time)
        if self.is_lobby:
            ownership.release_freezeouts(connection, self._arbiter, hall_time)

    def hand_over(self) -> None:
        self.journal.do(partial(ownership.vacate, arbiter=self._arbiter, hall_time=self.time.now()))

    def may_be_deposed(self) -> bool:
        return self.journal.is_loaded and self.lease.is_overdue

    def _summaries_of(self, players: Collection[str]) -> dict[str, TableSummary]:
        return {one.id: one for player in players for one in self.tables.of(player) if isinstance(one, TableSummary)}

    async def _summaries(self, query: Callable[[Connection], list[StoredTable]]) -> list[TableSummary]:
        return [summary for summary in map(self.loader.summarise, await self.journal.read(query)) if summary]
