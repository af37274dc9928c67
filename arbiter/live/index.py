"""The index of the tables in memory, and of who sits at which.

It holds a stand-in for each of this arbiter's idle tables, which `idle_tables.py` has taken out of memory.
In a cluster it also holds summaries of other arbiters' tables. `require` sends a call for one of those to its owner.
"""

from collections.abc import Iterator
from itertools import islice

from arbiter.table import AnyTable, IdleTable, OwnTable, Table, TableSummary
from arbiter.table.terms import Terms


class Elsewhere(Exception):
    """Only another arbiter can do this call. It is forwarded and run again, so raise this before storing anything."""

    def __init__(self, arbiter: str, table: str | None = None) -> None:
        super().__init__(arbiter, table)
        self.arbiter, self.table = arbiter, table


def require(table: AnyTable) -> Table:
    """The table, if it is this arbiter's own. For a summary it raises `Elsewhere`.

    A caller's own idle tables have been loaded by then, and `TableLoader.find` loads any other.
    """
    if not isinstance(table, Table):
        raise Elsewhere(table.owner, table.id)
    return table


class TableIndex:
    def __init__(self) -> None:
        self.with_idle_tables: dict[str, set[str]] = {}
        """The players who sit at idle tables, each with the ids of those."""
        self._own: dict[str, Table] = {}
        self._own_and_idle: dict[str, OwnTable] = {}  # The oldest first.
        self._summaries: dict[str, TableSummary] = {}
        self._vacant: dict[str, dict[str, Table]] = {}  # By `Table.vacancy`.
        self._seated: dict[str, dict[str, AnyTable]] = {}  # By player, in the order in which they sat down.

    def __len__(self) -> int:
        return len(self._own) + len(self._summaries)

    def __iter__(self) -> Iterator[Table]:
        """This arbiter's own tables in memory. They may be changed or removed meanwhile."""
        return iter([*self._own.values()])

    @property
    def unfinished(self) -> list[Table]:
        """This arbiter's own tables in memory that are waiting or playing."""
        return [table for table in self._own.values() if table.status != "finished"]

    @property
    def idle(self) -> list[IdleTable]:
        return [table for table in self._own_and_idle.values() if isinstance(table, IdleTable)]

    @property
    def open(self) -> list[OwnTable]:
        """The `unfinished` and the `idle` tables, the oldest first."""
        return [table for table in self._own_and_idle.values() if table.status != "finished"]

    def listed(self, offset: int, limit: int) -> list[OwnTable]:
        """A page of those `open` tables that are public."""
        return [*islice((table for table in self._own_and_idle.values() if table.is_listed), offset, offset + limit)]

    def get(self, id: str) -> AnyTable | None:
        return self._own_and_idle.get(id) or self._summaries.get(id)

    def own(self, id: str) -> Table | None:
        return self._own.get(id)

    def of(self, player: str) -> list[AnyTable]:
        """The tables where a player sits, or has just finished."""
        return [*self._seated.get(player, {}).values()]

    def open_of(self, player: str) -> list[AnyTable]:
        """The unfinished tables where a player sits."""
        return [table for table in self._seated.get(player, {}).values() if table.state.status != "finished"]

    def idle_of(self, player: str) -> list[IdleTable]:
        if player not in self.with_idle_tables:
            return []
        return [table for table in self.of(player) if isinstance(table, IdleTable)]

    def sits_elsewhere(self, player: str, table: AnyTable) -> bool:
        """Whether a player sits at an unfinished table other than this one."""
        for one in self._seated.get(player, {}).values():  # noqa: SIM110 (every update in chat asks)
            if one is not table and one.state.status != "finished":
                return True
        return False

    def vacant(self, terms: Terms) -> list[Table]:
        """This arbiter's public tables on these terms at which a seek may be seated."""
        return list(self._vacant.get(terms.key, {}).values())

    def chips_of(self, player: str) -> int:
        """What a player has on tables: stacks, and the entry fees of sit-and-gos. A freezeout's is not here."""
        return sum(
            table.terms.price if table.terms.kind == "sit-and-go" else one.stack
            for table in self.open_of(player)
            for one in table.players
            if one.jid == player and table.terms.price
        )

    def place(self, table: AnyTable) -> None:
        """Adds a table, in place of any other form of it, or notes who sits at it now."""
        if summary := self._summaries.pop(table.id, None):
            for player in {*summary.seated} - {*table.seated}:
                self.unseat(player or "", table.id)
        if isinstance(table, TableSummary):
            self._summaries[table.id] = table
        elif isinstance(table, IdleTable):
            self._own.pop(table.id, None)
            self._own_and_idle[table.id] = table
            for seated in table.players:
                self.with_idle_tables.setdefault(seated.jid, set()).add(table.id)
        else:
            self._end_idleness(table.id)
            self._own[table.id] = self._own_and_idle[table.id] = table
            self._set_vacant(table, bool(table.vacancy))
        for seated in table.players:
            self._seated.setdefault(seated.jid, {})[table.id] = table

    def remove(self, table: AnyTable) -> None:
        self._end_idleness(table.id)
        for index in (self._own, self._own_and_idle, self._summaries):
            index.pop(table.id, None)
        players = table.players
        if isinstance(table, Table):
            self._set_vacant(table, False)
            players += table.unsaved.departed
        for player in players:
            self.unseat(player.jid, table.id)

    def unseat(self, player: str, id: str) -> None:
        if (seated := self._seated.get(player)) is not None:
            seated.pop(id, None)
            if not seated:
                del self._seated[player]

    def clear(self) -> None:
        for index in (self._own, self._own_and_idle, self._summaries, self._seated, self._vacant):
            index.clear()
        self.with_idle_tables.clear()

    def _end_idleness(self, id: str) -> None:
        if isinstance(idle := self._own_and_idle.get(id), IdleTable):
            for player in idle.players:
                self.with_idle_tables[player.jid].remove(id)
                if not self.with_idle_tables[player.jid]:
                    del self.with_idle_tables[player.jid]

    def _set_vacant(self, table: Table, vacant: bool) -> None:
        if not table.terms.fills_up:
            return
        tables = self._vacant.setdefault(table.terms.key, {})
        if vacant:
            tables[table.id] = table
        else:
            tables.pop(table.id, None)
        if not tables:
            del self._vacant[table.terms.key]
