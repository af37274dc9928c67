"""Brings tables from the database into memory: this arbiter's own whole, and the others' as summaries."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection

from arbiter.feature import Feature, Restore, Spawn
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex, require
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.player_routes import Router
from arbiter.outbound.rpc import moving
from arbiter.players.profiles import Profile, Profiles, read_profiles
from arbiter.store import idle_tables, ownership
from arbiter.store.hall_time import HallTime
from arbiter.store.idle_tables import IDLE
from arbiter.store.journal import Journal
from arbiter.store.tables import UNFINISHED, StoredTable, load, load_without_games
from arbiter.table import AnyTable, IdleTable, Table, TableSummary
from components.runtime.db import schema
from tablehall import Notice, Refusal, Text

log = logging.getLogger(__name__)

MOST_FAULTS = 3
_row = schema.tables.c


def no_such_table(id: str) -> Refusal:
    advice = Text('Type "tables" to see those that are open.')
    return Refusal("not-found", Text('There is no table "{id}".', id=id).with_advice(advice))


@dataclass(eq=False)
class TableLoader(Feature):
    """A table that does not replay, or that has had `MOST_FAULTS` faults, is frozen until the hall is next loaded."""

    arbiter: str
    time: HallTime
    journal: Journal
    arbiters: Arbiters
    router: Router
    profiles: Profiles
    tables: TableIndex
    changes: TableChanges
    spawn: Spawn
    on_adoption: Callable[[list[Table]], None]
    """Is given the unfinished tables that have just become this arbiter's."""
    _faults: Counter[str] = field(default_factory=Counter)

    def load(self, connection: Connection) -> Restore:
        """Loads this arbiter's tables, the oldest first. Those that are stored as idle are not replayed."""
        stored, profiles = self._read((own := _row.owner == self.arbiter) & ~IDLE, connection)
        idle = idle_tables.read(connection, own)

        def restore() -> None:
            self.forget()
            self.profiles.keep(profiles)
            for one in sorted([*stored, *idle], key=attrgetter("opened_at")):
                (self._restore if isinstance(one, StoredTable) else self._restore_idle)(one)

        return restore

    def forget(self) -> None:
        self.changes.drop_all()
        self._faults.clear()

    async def find(self, id: str, *, with_game: bool = False) -> AnyTable:
        """The table, loaded if need be, or a fresh summary if it is another arbiter's. Raises a `Refusal`.

        Only a summary `with_game` knows whose turn it is, and who was dealt in.
        """
        if self.is_missing(id):
            read = load if with_game else load_without_games
            if not (found := await self.journal.read(partial(read, wanted=_row.id == id))):
                raise no_such_table(id)
            if self.owner_of(id, found[0].owner) == self.arbiter:
                await self.bring(id, found[0].owner)
            elif summary := self.summarise(found[0]):
                self.keep_summary(summary)
        if table := self.tables.get(id):
            return table
        text = Text("Table {id} is frozen by a fault. Its game is kept: tell the hall's operator.", id=id)
        raise Refusal("unavailable", text)

    async def find_even_if_frozen(self, id: str) -> AnyTable:
        """As `find`, but a frozen table comes without its game, so that it can be called off."""
        try:
            return await self.find(id)
        except Refusal:
            if self._faults[id] < MOST_FAULTS:
                raise
        found, profiles = await self.journal.read(partial(self._read_own, [id]))
        if not found:
            raise moving()
        [stored] = found
        self.profiles.keep(profiles)
        table = StoredTable(stored.table, None, []).restore()
        table.state.seq = max([table.seq, *(entry.seq for entry in stored.log)])
        return self.tables.own(id) or table

    async def claim(self, wanted: ColumnElement[bool], most: int) -> int:
        """Takes over up to `most` of the wanted tables that have no owner, and returns how many."""
        claim = partial(ownership.claim, wanted=wanted, most=most, arbiter=self.arbiter, hall_time=self.time.now())
        if ids := await self.journal.perform(claim):
            self.on_adoption(await self.fetch_claimed(ids))
        return len(ids)

    async def fetch(self, ids: list[str]) -> bool:
        """Loads those of these tables that are this arbiter's, and returns whether any is."""
        stored, profiles = await self.journal.read(partial(self._read_own, ids), vital=True)
        self.profiles.keep(profiles)
        for one in stored:
            if not self.tables.own(one.id):
                self._restore(one)
        for left in map(self.tables.get, ids):
            if isinstance(left, IdleTable):  # Another arbiter has adopted it, so this one's next commit will fail.
                self.changes.drop(left)
        return bool(stored)

    async def fetch_claimed(self, ids: list[str]) -> list[Table]:
        """Loads tables that this arbiter has just claimed, and returns the unfinished ones, for `on_adoption`."""
        await self.fetch(ids)
        return [table for table in map(self.tables.own, ids) if table and table.status != "finished"]

    async def bring(self, id: str, owner: str | None) -> None:
        """Loads a table that was stored as this arbiter's or as nobody's. Refuses if another has taken it since."""
        claimed = owner is None and await self.claim(_row.id == id, 1)
        if not (claimed or await self.fetch([id])):
            raise moving()

    def is_missing(self, id: str) -> bool:
        """Whether a table is neither in memory as this arbiter's own, nor frozen."""
        return self._faults[id] < MOST_FAULTS and not self.tables.own(id)

    def owner_of(self, id: str, stored_owner: str | None) -> str:
        """A table's owner, or the arbiter that is to claim it."""
        return stored_owner or self.arbiters.keeper_for(id)

    def summarise(self, stored: StoredTable) -> TableSummary | None:
        """The summary of a stored table. None if it does not replay, which is for its owner to report."""
        try:
            return TableSummary(stored.restore(), self.owner_of(stored.id, stored.owner))
        except Exception:
            return None

    def keep_summary(self, summary: TableSummary) -> None:
        """Puts a summary in memory, unless the table has become this arbiter's while it was being read."""
        if not self.tables.own(summary.id):
            self.changes.keep_summary(summary)

    def release_frozen(self) -> None:
        """Gives up the finished tables that are frozen, which this arbiter owns though they are not in memory."""
        if frozen := [id for id, faults in self._faults.items() if faults >= MOST_FAULTS]:
            wanted = _row.id.in_(frozen) & (_row.owner == self.arbiter) & ~UNFINISHED
            self.journal.do(partial(ownership.release, wanted=wanted, hall_time=self.time.now()))

    def recover(self, table: Table) -> None:
        """Loads a table again after a fault has dropped it. If that freezes it, its players are told."""

        async def reload() -> None:
            try:
                await self.find(table.id)
            except Refusal as refusal:
                log.error("%s", refusal)
                for player in table.players:
                    self.router.tell(player.contact, Notice.of("frozen", refusal.text, table=table.id), table.id)
                if table.parent and not table.terms.deals_on:
                    await self._call_off_frozen(table.id)

        if not table.unsaved.opened:
            self._faults[table.id] += 1
            self.spawn(reload())

    async def _call_off_frozen(self, id: str) -> None:
        """Closes a frozen table for whose game a tournament waits, so that it can be played again."""
        try:
            with self.changes.changing(table := require(await self.find_even_if_frozen(id))):
                table.call_off(self.time.now())
        except Refusal as refusal:
            log.error("Table %s could not be called off: %s", id, refusal)

    def _read_own(self, ids: list[str], connection: Connection) -> tuple[list[StoredTable], list[Profile]]:
        return self._read(_row.id.in_(ids) & (_row.owner == self.arbiter), connection)

    def _read(self, wanted: ColumnElement[bool], connection: Connection) -> tuple[list[StoredTable], list[Profile]]:
        stored = load(connection, wanted)
        return stored, read_profiles(connection, [jid for one in stored for jid in one.players])

    def _restore(self, stored: StoredTable) -> None:
        try:
            table = stored.restore()
            due = table.due()
        except Exception:
            log.exception("Table %s does not replay, and is frozen until the arbiter restarts.", stored.id)
            self._faults[stored.id] = MOST_FAULTS
            if summary := self.tables.get(stored.id):
                self.changes.drop(summary)
            if stored.table.parent and stored.table.status != "finished" and stored.is_match:
                self.spawn(self._call_off_frozen(stored.id))
            return
        self.changes.keep(table, due)
        if stored.is_idle:
            self.changes.save(table)

    def _restore_idle(self, row: Any) -> None:
        try:
            self.tables.place(idle_tables.restore(row))
        except Exception:
            log.exception("Table %s cannot be read, and is frozen until the arbiter restarts.", row.id)
            self._faults[row.id] = MOST_FAULTS
