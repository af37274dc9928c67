"""The owner's side of the live games that are offered at its tables: taking one, and ending one that has lapsed."""

from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from arbiter.feature import Feature, NoteHandlers
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.lobby.offer_register import Lapsed, OfferRegister, Taking, TakingEnded
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.rpc import Rpc, moving
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.news import LapseCause
from tablehall import Refusal


@dataclass(eq=False)
class TableOffers(Feature):
    time: HallTime
    addresses: Addresses
    rpc: Rpc
    profiles: Profiles
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader
    offer_register: OfferRegister

    def notes(self) -> NoteHandlers:
        return {Lapsed: self._hear_lapsed}

    @asynccontextmanager
    async def taking(self, table: Table, taker: str) -> AsyncIterator[None]:
        """For a block that may take up the others' offers at a table, and must not wait.

        Those that have lapsed are ended first. Raises a `Refusal` if another game is just starting for one of them.
        """
        lobby = self.addresses.lobby_arbiter
        people = [player for player in sorted(table.offerers - {taker}) if not self.profiles[player].bot]
        if not people or lobby == self.addresses.arbiter:
            self.offer_register.confirm(lobby, table.id, people)
            yield
            return
        question = Taking(table=table.id, players=people)
        try:
            await self._ask_lobby(question)
            if self.tables.own(table.id) is not table:
                raise moving()
            yield
        finally:
            self.rpc.notify(lobby, TakingEnded(ticket=question.ticket))

    def lapse(self, table: Table, player: str, cause: LapseCause | None) -> None:
        """Ends a player's offer at a table, if they have one."""
        if player in table.offerers and (seat := table.seat_of(player)) is not None:
            with suppress(Refusal), self.changes.changing(table):
                table.lapse(seat, cause, self.time.now())

    async def _ask_lobby(self, question: Taking) -> None:
        try:
            await self.rpc.ask(self.addresses.lobby_arbiter, question)
        except Refusal as refusal:
            if refusal.condition != "unavailable":  # A lobby that is away starts no games of its own.
                raise

    def _hear_lapsed(self, _: str, note: Lapsed) -> Coroutine[Any, Any, None] | None:
        if (table := self.tables.own(note.table)) is None:
            return self._find_and_lapse(note)
        self.lapse(table, note.player, note.cause)
        return None

    async def _find_and_lapse(self, note: Lapsed) -> None:
        if isinstance(table := await self.loader.find(note.table), Table):
            self.lapse(table, note.player, note.cause)
        elif self.addresses.arbiter == self.addresses.lobby_arbiter:
            self.rpc.notify(table.owner, note)
