"""The index of the tables in memory, and of who sits at which.

In a cluster it also holds summaries of other arbiters' tables. `require` sends a call for one of those to its owner.
"""

from collections.abc import Iterator

from arbiter.table import AnyTable, Table, TableSummary
from arbiter.table.terms import Terms


class Elsewhere(Exception):
    """Only another arbiter can do this call. It is forwarded and run again, so raise this before storing anything."""

    def __init__(self, arbiter: str, table: str | None = None) -> None:
        super().__init__(arbiter, table)
        self.arbiter, self.table = arbiter, table


def require(table: AnyTable) -> Table:
    """The table, if it is this arbiter's own. For a summary it raises `Elsewhere`."""
    if isinstance(table, TableSummary):
        raise Elsewhere(table.owner, table.id)
    return table


class TableIndex:
    def __init__(self) -> None:
        self._own: dict[str, Table] = {}
        self._summaries: dict[str, TableSummary] = {}
        self._vacant: dict[str, dict[str, Table]] = {}  # By `Table.vacancy`.
        self._seated: dict[str, dict[str, AnyTable]] = {}  # By player, in the order in which they sat down.

    def __len__(self) -> int:
        return len(self._own) + len(self._summaries)

    def __iter__(self) -> Iterator[Table]:
        """This arbiter's own tables. They may be changed or removed meanwhile."""
        return iter([*self._own.values()])

    @property
    def unfinished(self) -> list[Table]:
        """This arbiter's own tables that are waiting or playing."""
        return [table for table in self._own.values() if table.status != "finished"]

    def get(self, id: str) -> AnyTable | None:
        return self._own.get(id) or self._summaries.get(id)

    def own(self, id: str) -> Table | None:
        return self._own.get(id)

    def of(self, player: str) -> list[AnyTable]:
        """The tables where a player sits, or has just finished."""
        return [*self._seated.get(player, {}).values()]

    def open_of(self, player: str) -> list[AnyTable]:
        """The unfinished tables where a player sits."""
        return [table for table in self.of(player) if table.status != "finished"]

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
        """Adds a table, in place of any summary of it, or notes who sits at it now."""
        if summary := self._summaries.pop(table.id, None):
            for player in {*summary.seated} - {*table.seated}:
                self.unseat(player or "", table.id)
        if isinstance(table, TableSummary):
            self._summaries[table.id] = table
        else:
            self._own[table.id] = table
            self._set_vacant(table, bool(table.vacancy))
        for seated in table.players:
            self._seated.setdefault(seated.jid, {})[table.id] = table

    def remove(self, table: AnyTable) -> None:
        self._summaries.pop(table.id, None)
        self._own.pop(table.id, None)
        players = table.players
        if not isinstance(table, TableSummary):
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
        for index in (self._own, self._summaries, self._seated, self._vacant):
            index.clear()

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
