"""Wallets: the starting grant, the daily top-up, and the booking of every transfer.

Any arbiter may add to a wallet at any time. To read one or to take from it, an arbiter must hold it, which only one
can at a time. So the holder's figure may be too low for a moment, but is never too high.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import Connection, bindparam, insert, update

from arbiter.players.profiles import Profiles, read_profiles
from arbiter.store import ownership
from arbiter.store.journal import Journal, Row
from arbiter.table.terms import DAY
from components.runtime.config.settings import Settings
from components.runtime.db import ledger
from components.runtime.db.database import upsert
from components.runtime.db.ledger import Transfer
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import profiles, transfers
from tablehall import Refusal

GRANT = 10_000
TOP_UP = 1_000
HOLD_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.5, 0)

_theirs = update(profiles).where(profiles.c.jid == bindparam("player"))
_add_transfers = Prepared(insert(transfers))
_add_chips = Prepared(_theirs.values(chips=profiles.c.chips + bindparam("change")))
_note_top_ups = Prepared(_theirs)


class Wallets:
    def __init__(
        self,
        settings: Settings,
        journal: Journal,
        profiles: Profiles,
        in_play: Callable[[str], int],
        survey: Callable[[Collection[str]], Awaitable[None]],
    ) -> None:
        """`in_play` gives the chips that a player has on tables, once `survey` has found those of other arbiters."""
        self._settings, self._journal, self._profiles = settings, journal, profiles
        self._in_play, self._survey = in_play, survey
        self._held: set[str] = set()

    @asynccontextmanager
    async def holding(self, *players: str, needed: bool = True) -> AsyncIterator[None]:
        """The only arbiter of a hall holds every wallet already, and does not wait."""
        if not (needed and self._settings.shards):
            yield
            return
        await self._hold(wallets := {*players})
        failures = self._journal.failures
        try:
            await self._profiles.load(wallets)
            await self._survey(wallets)  # First, so that chips on their way from a table are not missed in both places.
            await self._count(wallets)
            self._held |= wallets
            yield
        finally:
            self._held -= wallets
            if failures == self._journal.failures:  # Else loading drops them.
                self._journal.lock(*wallets)
                self._journal.do(partial(ownership.drop_holds, arbiter=self._settings.arbiter_jid, players=wallets))

    async def _hold(self, wallets: set[str]) -> None:
        for pause in HOLD_PAUSES:
            self._journal.lock(*wallets)
            if await self._journal.perform(
                partial(ownership.hold, players=wallets, arbiter=self._settings.arbiter_jid)
            ):
                return
            await asyncio.sleep(pause)
        raise Refusal("unavailable", "Those chips are being counted for another table. Try again in a moment.")

    async def _count(self, wallets: set[str]) -> None:
        """Reads again if a table of this arbiter has paid into one meanwhile, which the read may have missed."""

        def in_memory() -> list[int | None]:
            return [self._profiles[player].chips for player in wallets]

        while True:
            before, found = in_memory(), await self._journal.read(partial(read_profiles, jids=wallets))
            if in_memory() == before:
                break
        for stored in found:
            profile = self._profiles[stored.jid]
            profile.chips, profile.topped_up_at = stored.chips, stored.topped_up_at

    def balance(self, player: str) -> int:
        """What is in a wallet, after any grant or top-up that is due."""
        if self._settings.shards and player not in self._held:
            raise RuntimeError("the wallet is not held")
        profile, now = self._profiles[player], time.time()
        if profile.chips is None:
            self._journal.write(_open_wallets, {"jid": player, "bot": False, "chips": 0, "preferences": {}})
            self.book([Transfer(ledger.MINT, ledger.wallet(player), GRANT, "grant")])
        elif now - (profile.topped_up_at or 0) >= DAY and (short := TOP_UP - profile.chips - self._in_play(player)) > 0:
            profile.topped_up_at = now
            self._journal.write(_note_top_ups, {"player": player, "topped_up_at": now})
            self.book([Transfer(ledger.MINT, ledger.wallet(player), short, "top-up")])
        return profile.chips or 0

    def require(self, player: str, amount: int) -> None:
        if amount and (balance := self.balance(player)) < amount:
            advice = f"Choose smaller stakes. Once a day, anyone with under {TOP_UP:,} in all is topped up to that."
            raise Refusal("illegal", f"That takes {amount:,} chips, and you have {balance:,}. {advice}")

    def book(self, moves: list[Transfer]) -> None:
        for move in moves:
            self._journal.write(_add_transfers, {"made_at": time.time(), **move._asdict()})
        for move in moves:
            for account, change in ((move.source, -move.amount), (move.target, move.amount)):
                if account.startswith(ledger.WALLET):
                    profile = self._profiles[account.removeprefix(ledger.WALLET)]
                    profile.chips = (profile.chips or 0) + change
                    self._journal.lock(profile.jid)
                    self._journal.write(_add_chips, {"player": profile.jid, "change": change})


def _open_wallets(connection: Connection, rows: list[Row]) -> None:
    connection.execute(upsert(connection, profiles, "chips"), rows)
