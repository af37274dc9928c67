"""The porter brings tables from the database into memory: this arbiter's own, and glimpses of the others'."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Connection

from arbiter.live.changes import Tables
from arbiter.outbound.roster import Roster
from arbiter.outbound.router import Router
from arbiter.outbound.rpc import moving
from arbiter.players.profiles import Profile, Profiles, read_profiles
from arbiter.store import ownership, seats
from arbiter.store import tables as storage
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.seats import Sighting
from arbiter.store.tables import Stored
from arbiter.table import Table
from arbiter.table.terms import Terms
from components.runtime.config.settings import Settings
from components.runtime.db.schema import tables
from tablehall import Notice, Refusal

log = logging.getLogger(__name__)

MOST_FAULTS = 3


@dataclass
class TableLoader:
    _settings: Settings
    _roster: Roster
    _journal: Journal
    _time: HallTime
    _post: Router
    _profiles: Profiles
    _tables: Tables
    _spawn: Callable[[Coroutine[Any, Any, None]], None]
    on_adoption: Callable[[list[Table]], None] = field(init=False)
    """Is given the unfinished tables that have just become this arbiter's."""
    _faults: Counter[str] = field(default_factory=Counter)

    def restore(self, stored: list[Stored]) -> None:
        """Replaces all that is in memory. A table that does not replay is frozen, and the rest go on."""
        self._tables.clear()
        self._faults.clear()
        for one in stored:
            self._restore(one)

    async def load(self, id: str, *, with_game: bool = False) -> Table:
        """A table that may not be in memory, a fresh glimpse if it is another arbiter's, or a `Refusal`."""
        if self._is_missing(id):
            read = storage.load if with_game else storage.glimpse
            if not (found := await self._journal.read(partial(read, wanted=tables.c.id == id))):
                raise Refusal("not-found", f'There is no table "{id}". Type "tables" to see those that are open.')
            if (owner := self._owner(found[0])) != self._settings.arbiter_jid:
                self._keep_glimpse(self._glimpse(found[0]), owner)
            else:
                await self._bring(found[0])
        if table := self._tables.get(id):
            return table
        raise Refusal("unavailable", f"Table {id} is frozen by a fault. Its game is kept: tell the hall's operator.")

    async def claim(self, wanted: ColumnElement[bool], most: int) -> int:
        """Takes over tables that have no owner, and returns how many."""
        us, now = self._settings.arbiter_jid, self._time.now()
        ids = await self._journal.perform(partial(ownership.claim, wanted=wanted, most=most, arbiter=us, hall_time=now))
        if ids:
            await self._fetch(ids)
            self.on_adoption([table for table in map(self._tables.own, ids) if table and table.status != "finished"])
        return len(ids)

    async def salvage(self, id: str) -> Table:
        """As `load`, but a frozen table comes without its game, so that it can be called off."""
        try:
            return await self.load(id)
        except Refusal:
            if self._faults[id] < MOST_FAULTS:
                raise
        found, profiles = await self._journal.read(partial(self._read, [id]))
        if not found:
            raise moving()
        [stored] = found
        self._profiles.keep(profiles)
        table = Stored(stored.table, None, []).restore()
        table.standing.seq = max([table.seq, *(entry.seq for entry in stored.log)])
        return self._tables.own(id) or table

    def release_frozen(self) -> None:
        """Lets go of the finished tables that are frozen, which it owns though they are not in memory."""
        if frozen := [id for id, faults in self._faults.items() if faults >= MOST_FAULTS]:
            wanted = tables.c.id.in_(frozen) & (tables.c.owner == self._settings.arbiter_jid) & ~storage.UNFINISHED
            self._journal.do(partial(ownership.release, wanted=wanted, hall_time=self._time.now()))

    def recover(self, table: Table) -> None:
        """Loads a table again after a fault has dropped it. The third fault freezes it."""

        async def reload() -> None:
            try:
                await self.load(table.id)
            except Refusal as refusal:
                log.error("%s", refusal)
                for player in table.players:
                    self._post.tell(player.contact, Notice.of("frozen", refusal.text, table=table.id), table.id)

        if not table.unsaved.opened:
            self._faults[table.id] += 1
            self._spawn(reload())

    async def survey(self, players: Collection[str], *, with_games: bool = False) -> None:
        """Brings up to date where these players sit at other arbiters. Only `with_games` tells whose turn it is."""
        if not self._settings.shards:
            return
        us, floor = self._settings.arbiter_jid, self._tables
        # Seats, stacks and offers change only with the stored `seq`. A game goes on without it, so none is used again.
        glimpses = {one.id: one for player in players for one in floor.of(player) if not (with_games or one.play)}
        known = {id: table.seq for id, table in glimpses.items() if not floor.owns(table)}
        query = partial(seats.survey, players=players, asker=us, known=known, with_games=with_games)
        found = await self._journal.read(query)
        current = {one.id for one in found}
        for table in [table for player in players for table in floor.of(player)]:
            if not (floor.owns(table) or table.id in current):
                floor.drop(table)
        for one in found:
            if (owner := self._owner(one)) != us:
                self._keep_glimpse(self._glimpse(one.stored) if one.stored else glimpses.get(one.id), owner)
        for one in found:  # One that is on its way here is no glimpse, and would be missed.
            if self._owner(one) == us and one.status != "finished" and self._is_missing(one.id):
                await self._bring(one)

    async def playing(self, players: Collection[str]) -> set[str]:
        """Those of these players who sit at an unfinished table, of any arbiter."""
        if not self._settings.shards:
            return {player for player in players if self._tables.open_of(player)}
        return await self._journal.read(partial(seats.playing, players=players))

    async def listed(self, offset: int, limit: int) -> list[Table]:
        """A page of the public tables that are open, the oldest first."""
        if not self._settings.shards:
            return list(islice((table for table in self._tables if table.is_listed), offset, offset + limit))
        return await self._glimpses(partial(storage.listed, offset=offset, limit=limit))

    async def vacant(self, terms: Terms) -> list[Table]:
        """The public tables on these terms at which a seek may be seated."""
        if not self._settings.shards:
            return self._tables.with_room(terms)
        return await self._glimpses(partial(storage.glimpse, wanted=tables.c.vacancy == terms.key))

    def _is_missing(self, id: str) -> bool:
        return self._faults[id] < MOST_FAULTS and not self._tables.own(id)

    async def _bring(self, stored: Stored | Sighting) -> None:
        """Loads a table that is this arbiter's, or is nobody's yet."""
        claimed = stored.owner is None and await self.claim(tables.c.id == stored.id, 1)
        if not (claimed or await self._fetch([stored.id])):
            raise moving()

    def _owner(self, stored: Stored | Sighting) -> str:
        return stored.owner or self._roster.keeper_for(stored.id)

    async def _glimpses(self, query: Callable[[Connection], list[Stored]]) -> list[Table]:
        return [table for table in map(self._glimpse, await self._journal.read(query)) if table]

    def _glimpse(self, stored: Stored) -> Table | None:
        try:
            table = stored.restore()
        except Exception:  # Its owner reports it.
            return None
        table.owner = self._owner(stored)
        return table

    def _keep_glimpse(self, table: Table | None, owner: str) -> None:
        if table and not self._tables.own(table.id):
            table.owner = owner
            self._tables.admit(table, None)

    async def _fetch(self, ids: list[str]) -> bool:
        """Loads those of these tables that are ours, and returns whether any is."""
        stored, profiles = await self._journal.read(partial(self._read, ids), vital=True)
        self._profiles.keep(profiles)
        for one in stored:
            if not self._tables.own(one.id):
                self._restore(one)
        return bool(stored)

    def _read(self, ids: list[str], connection: Connection) -> tuple[list[Stored], list[Profile]]:
        stored = storage.load(connection, tables.c.id.in_(ids) & (tables.c.owner == self._settings.arbiter_jid))
        return stored, read_profiles(connection, [jid for one in stored for jid in one.players])

    def _restore(self, stored: Stored) -> None:
        try:
            table = stored.restore()
            due = table.due()
        except Exception:
            log.exception("Table %s does not replay, and is frozen until the arbiter restarts.", stored.id)
            self._faults[stored.id] = MOST_FAULTS
            if glimpse := self._tables.get(stored.id):
                self._tables.drop(glimpse)
            return
        self._tables.admit(table, due)
