"""The freezeouts that this arbiter owns: adopting them, reading their orders, and storing each step."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, NoteHandlers, Restore, Spawn
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.live.updates import Updates
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profiles
from arbiter.store import ownership
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal, Write
from arbiter.store.tables import load_without_games
from arbiter.table.freezeout import FreezeoutTable
from arbiter.tournaments.freezeout import rows
from arbiter.tournaments.freezeout.floor import Floor
from arbiter.tournaments.freezeout.reseating import Reseating, Tables
from arbiter.tournaments.freezeout.rows import OrdersChanged, ResultsChanged, StoredFreezeout
from arbiter.tournaments.freezeout.state import Freezeout
from components.runtime.db import schema
from tablehall import Refusal

READ_SECONDS = 2  # How often the orders are read, in case a note was lost.


@dataclass(eq=False)
class OwnFreezeouts(Feature):
    time: HallTime
    journal: Journal
    addresses: Addresses
    rpc: Rpc
    profiles: Profiles
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader
    updates: Updates
    reseating: Reseating
    floor: Floor
    spawn: Spawn
    _own: dict[str, Freezeout] = field(default_factory=dict)
    _saved: dict[str, Write] = field(default_factory=dict)

    def notes(self) -> NoteHandlers:
        return {OrdersChanged: self._hear}

    def load(self, connection: Connection) -> Restore:
        stored = rows.owned_by(connection, self.addresses.arbiter)

        def restore() -> None:
            self.forget()
            for one in stored:
                self._keep(one)

        return restore

    def forget(self) -> None:
        self._own.clear()
        self._saved.clear()

    async def claim(self) -> None:
        """Takes over each freezeout that has no owner, together with all its tables."""
        arbiter = self.addresses.arbiter
        while id := await self.journal.perform(
            partial(ownership.claim_freezeout, arbiter=arbiter, hall_time=self.time.now())
        ):
            owned = await self.journal.read(partial(rows.owned_by, arbiter=arbiter), vital=True)
            [stored] = [one for one in owned if one.id == id]
            adopted = await self.loader.fetch_claimed(stored.state.tables)
            self._keep(stored)
            self.loader.on_adoption(adopted)

    async def _hear(self, _lobby: str, note: OrdersChanged) -> None:
        if freezeout := self._own.get(note.tournament):
            await self._read_orders(freezeout)
        else:
            await self.claim()

    def _keep(self, stored: StoredFreezeout) -> None:
        id, plan, terms, shift, state = stored
        freezeout = Freezeout(id, plan, terms, state, lambda: self.time.now() + shift, partial(self._hurry, id))
        self._own[id], self._saved[id] = freezeout, rows.saving(id, state)
        freezeout.stacks = sorted(one.stack for table in self._tables_of(freezeout).values() for one in table.players)
        self._read_at(freezeout, self.time.now())

    def _read_at(self, freezeout: Freezeout, when: float) -> None:
        async def read() -> None:
            with suppress(Refusal):  # The database is away, or a table has failed. Both are logged.
                await self._read_orders(freezeout)
                await self._recover_tables(freezeout)
            if self._own.get(freezeout.id) is freezeout:
                self._read_at(freezeout, self.time.now() + READ_SECONDS)

        self.time.set_alarm(("freezeout-orders", freezeout.id), when, lambda: self.spawn(read()))

    async def _read_orders(self, freezeout: Freezeout) -> None:
        state, known = freezeout.state, max(freezeout.entries, default=0)
        orders, newcomers = await self.journal.read(partial(rows.orders, id=freezeout.id, after=known))
        waiting = [one for one in newcomers if one.number > state.last_entrant or one.number in state.unseated]
        waiting += (entry for number, entry in freezeout.entries.items() if number in state.unseated)
        await self.profiles.fetch(entry.jid for entry in waiting)
        freezeout.entries |= {entry.number: entry for entry in newcomers}
        freezeout.numbers |= {entry.jid: entry.number for entry in newcomers}
        before, freezeout.orders = freezeout.orders, orders
        if orders.paused != bool(before and before.paused):
            self.updates.resend(self._tables_of(freezeout).values())
        freezeout.hurry()

    async def _recover_tables(self, freezeout: Freezeout) -> None:
        """Deals with each table that is not in memory. One that is frozen is called off, and its players reseated."""
        for id in [id for id in freezeout.state.tables if not self.tables.own(id)]:
            [stored] = await self.journal.read(partial(load_without_games, wanted=schema.tables.c.id == id))
            await self.profiles.fetch(stored.players)
            if stored.table.status != "finished":
                table = require(await self.loader.find_even_if_frozen(id))
                if self.tables.own(id):
                    continue
                with self.changes.changing(table):
                    table.call_off(self.time.now(), "broke-down")
                freezeout.state.breakdowns += 1
            elif id in freezeout.state.tables:  # It was called off just before a restart.
                self.reseating.release_table(freezeout, stored.restore())
            self._save(freezeout)
            freezeout.hurry()

    def _hurry(self, id: str) -> None:
        self._step_at(id, self.time.now())

    def _step_at(self, id: str, when: float) -> None:
        """Has a step taken at that hall time, unless one is to be taken sooner."""
        if not self.time.is_set(key := ("freezeout", id)) or when < self.time.time_of(key):
            self.time.set_alarm(key, when, partial(self._step, id))

    def _step(self, id: str) -> None:
        """Has the floor do what is due, and stores the result. Does nothing while a table is missing from memory."""
        if (freezeout := self._own.get(id)) is None or (orders := freezeout.orders) is None:
            return
        state, tables = freezeout.state, self._tables_of(freezeout)
        if len(tables) < len(state.tables):
            return
        results = len(state.out), state.takes_entries, len(state.tables)
        try:
            with suppress(Refusal):  # A table has failed, which is logged. The next reading of the orders goes on.
                if (due := self.floor.step(freezeout, orders, tables)) is not None:
                    self._step_at(id, due)
        finally:
            self._save(freezeout)
        if results != (len(state.out), state.takes_entries, len(state.tables)):
            self.rpc.notify(self.addresses.lobby_arbiter, ResultsChanged(tournament=id))
        if orders.finished and not state.tables:
            self.journal.write(*rows.removing(id))
            del self._own[id], self._saved[id]
            self.time.cancel(("freezeout-orders", id))

    def _save(self, freezeout: Freezeout) -> None:
        if (write := rows.saving(freezeout.id, freezeout.state)) != self._saved[freezeout.id]:
            self._saved[freezeout.id] = write
            self.journal.write(*write)

    def _tables_of(self, freezeout: Freezeout) -> Tables:
        """Those of a freezeout's tables that are in memory. It also points each one's `field` at the freezeout."""
        found = {id: table for id in freezeout.state.tables if isinstance(table := self.tables.own(id), FreezeoutTable)}
        for table in found.values():
            table.field = freezeout
        return found
