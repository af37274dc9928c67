"""Takes idle correspondence games out of memory, and loads them again when they are needed.

An `IdleTable` stands in the index meanwhile, so lists and limits still count the table. The table is stored as idle
too, so start-up does not replay it. It is loaded again:

- before any call of one of its players, by the dispatcher, so that no command has to know about idle tables;
- when anyone asks for it by its id, or joins its room, by `TableLoader.find`;
- shortly before its next reminder or deadline, by an alarm that is set here;
- when one of its players logs in or out, or a message about it bounces, by `with_loaded`;
- when a shard adopts it;
- when the lobby goes away, if it is the turn of someone who plays encrypted.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, Restore, Spawn
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.live.receipts import Receipts
from arbiter.live.turn_warnings_and_pings import TurnTimers
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.stencils import Stencils
from arbiter.store import idle_tables
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import Lease
from arbiter.table import IdleTable, Table
from arbiter.table.state import Player
from tablehall import Refusal

QUIET_SECONDS = 300
LEAD_SECONDS = 60  # A table is loaded this long before its next alarm, which then rings on time.
AT_ONCE = 20  # While they are loaded or unloaded, no other table moves.


@dataclass(eq=False)
class IdleTables(Feature):
    time: HallTime
    lease: Lease
    journal: Journal
    router: Router
    audiences: Audiences
    stencils: Stencils
    tables: TableIndex
    timers: TurnTimers
    receipts: Receipts
    loader: TableLoader
    spawn: Spawn
    is_calling: Callable[[str], bool]
    """Whether a call of a player's is under way."""
    _swept: set[str] = field(default_factory=set)
    """The correspondence games that have been in memory since the last sweep."""
    _replaying: asyncio.Lock = field(default_factory=asyncio.Lock)

    def load(self, connection: Connection) -> Restore:
        def set_alarms() -> None:
            for table in self.tables.idle:
                self._load_in_time(table)

        return set_alarms

    async def sweep(self) -> None:
        """Is called every `QUIET_SECONDS`. Unloads the idle tables that were in memory at the last call too."""
        before, self._swept = self._swept, {table.id for table in self.tables if table.terms.correspondence}
        for count, id in enumerate(sorted(before & self._swept), 1):
            if not self._is_outage() and (table := self.tables.own(id)) and self._is_idle(table):
                self._unload(table)
            if count % AT_ONCE == 0:
                await asyncio.sleep(0)

    async def load_for(self, player: str) -> None:
        """Loads all of a player's idle tables. Raises a `Refusal` if the database is away."""
        while idle := self.tables.idle_of(player):
            await self.loader.fetch([table.id for table in idle[:AT_ONCE]])

    def with_loaded(self, idle: Iterable[IdleTable], then: Callable[[Table], None] = lambda _: None) -> None:
        """Loads these tables in the background, a few at a time, and calls back with each.

        If the database fails meanwhile, the whole hall is loaded again, and nothing is called.
        """
        if ids := [table.id for table in idle]:
            self.spawn(self._load_in_turn(ids, then))

    async def _load_in_turn(self, ids: list[str], then: Callable[[Table], None]) -> None:
        with suppress(Refusal):
            for first in range(0, len(ids), AT_ONCE):
                some = ids[first : first + AT_ONCE]
                async with self._replaying:
                    if idle := [id for id in some if isinstance(self.tables.get(id), IdleTable)]:
                        await self.loader.fetch(idle)
                for table in filter(None, map(self.tables.own, some)):
                    then(table)

    def _is_outage(self) -> bool:
        """Whether this arbiter or the lobby is away. Afterwards, players are shown what they have missed."""
        return self.lease.serving_since is None or self.router.lobby_is_away

    def _is_idle(self, table: Table) -> bool:
        """Whether nobody follows a game, and nothing but a player can change it for some time."""
        return (
            table.live is not None
            and not table.terms.fills_up  # A ban or an erasure changes a table that goes on without a player.
            and not all(player.guest or player.house for player in table.players)  # It closes once they have left.
            and not self.audiences.of(table.id)
            and not any(self._is_needed_by(player, table) for player in table.players)
            and self._next_alarm(table) > self.time.now() + QUIET_SECONDS
        )

    def _is_needed_by(self, player: Player, table: Table) -> bool:
        """Whether a player follows the table's states, may lack its latest words, or has no time to wait for a load."""
        takes_states = player.gone_since is None and (player.contact.details or not player.contact.chat)
        return (
            takes_states
            or self.receipts.is_owed(table, player, doubt=QUIET_SECONDS)
            or self.is_calling(player.jid)
            or any(other.is_live for other in self.tables.open_of(player.jid))
        )

    def _next_alarm(self, table: Table) -> float:
        deadline = self.time.time_of(table.id)
        return min(deadline, self.timers.next_of(table.id) or deadline)

    def _unload(self, table: Table) -> None:
        idle = IdleTable.standing_for(table, until=self._next_alarm(table))
        self.journal.write(*idle_tables.write(table, idle.until))
        self.tables.place(idle)
        self._swept.discard(table.id)
        self.timers.cancel(table.id)
        self.stencils.forget(table.id)
        self._load_in_time(idle)

    def _load_in_time(self, table: IdleTable) -> None:
        """Sets the table's alarm. Loading it, for whatever reason, puts its deadline there again."""
        self.time.set_alarm(table.id, table.until - LEAD_SECONDS, partial(self.with_loaded, [table]))
