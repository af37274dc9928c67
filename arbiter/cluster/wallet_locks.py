"""Holds on wallets, so that two arbiters never spend the same chips. A hold is a row that names its arbiter."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial

from arbiter.players.profiles import Profiles, read_profiles
from arbiter.store import ownership
from arbiter.store.journal import Journal
from components.runtime.db import ledger
from tablehall import Refusal, Text

HOLD_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.5, 0)


class WalletLocks:
    def __init__(
        self, arbiter: str, journal: Journal, profiles: Profiles, survey: Callable[[Collection[str]], Awaitable[None]]
    ) -> None:
        """`survey` finds the tables at which players have chips."""
        self._arbiter, self._journal, self._profiles, self._survey = arbiter, journal, profiles, survey
        self.held: set[str] = set()

    @asynccontextmanager
    async def holding(self, players: set[str]) -> AsyncIterator[None]:
        """Holds these players' wallets for a block, with their figures up to date. Refuses if another has one."""
        await self._hold(players)
        failures = self._journal.failures
        try:
            await self._profiles.fetch(players)
            await self._survey(players)  # First, so that chips on their way from a table are not missed in both places.
            await self._count_fees(players)  # So too for those on their way from a prize pool.
            await self._count(players)
            self.held |= players
            yield
        finally:
            self.held -= players
            if failures == self._journal.failures:  # Else loading the hall again drops the holds.
                self._journal.lock(*players)
                self._journal.do(partial(ownership.drop_holds, arbiter=self._arbiter, players=players))

    async def _hold(self, players: set[str]) -> None:
        for pause in HOLD_PAUSES:
            self._journal.lock(*players)
            if await self._journal.perform(partial(ownership.hold, players=players, arbiter=self._arbiter)):
                return
            await asyncio.sleep(pause)
        raise Refusal("unavailable", Text("Those chips are being counted for another table. Try again in a moment."))

    async def _count_fees(self, players: set[str]) -> None:
        for player, fees in (await self._journal.read(partial(ledger.fees, players=players))).items():
            self._profiles[player].fees = fees

    async def _count(self, players: set[str]) -> None:
        """Reads the stored wallets into memory. It reads again if one of our tables has paid into one meanwhile."""

        def in_memory() -> list[int | None]:
            return [self._profiles[player].chips for player in players]

        while True:
            before, found = in_memory(), await self._journal.read(partial(read_profiles, jids=players))
            if in_memory() == before:
                break
        for stored in found:
            profile = self._profiles[stored.jid]
            profile.chips, profile.topped_up_at = stored.chips, stored.topped_up_at
