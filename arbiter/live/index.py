"""The floor: the tables in memory, and who sits at which.

In a cluster it also holds glimpses of other arbiters' tables, as they were stored a moment ago. A glimpse is enough
to tell which table a call is meant for. It is never changed or shown: `require` sends the call to the owner.
"""

from collections.abc import Iterator

from arbiter.outbound.roster import Elsewhere
from arbiter.table import Table
from arbiter.table.terms import Terms


class TableIndex:
    def __init__(self, arbiter: str) -> None:
        self._arbiter = arbiter
        self._tables: dict[str, Table] = {}
        self._with_room: dict[str, dict[str, Table]] = {}  # By `Table.vacancy`.
        self._seated: dict[str, dict[str, None]] = {}  # By player, the tables in the order in which they sat down.
        self._chosen: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._tables)

    def __iter__(self) -> Iterator[Table]:
        """This arbiter's own."""
        return iter([table for table in self._tables.values() if table.owner == self._arbiter])

    @property
    def unfinished(self) -> list[Table]:
        return [table for table in self if table.status != "finished"]

    def get(self, id: str) -> Table | None:
        return self._tables.get(id)

    def own(self, id: str) -> Table | None:
        return table if (table := self._tables.get(id)) and table.owner == self._arbiter else None

    def owns(self, table: Table) -> bool:
        return table.owner == self._arbiter

    def require(self, table: Table) -> Table:
        if table.owner != self._arbiter:
            raise Elsewhere(table.owner, table.id)
        return table

    def of(self, player: str) -> list[Table]:
        """Where a player sits, or has just finished."""
        return [self._tables[id] for id in self._seated.get(player, ())]

    def open_of(self, player: str) -> list[Table]:
        return [table for table in self.of(player) if table.status != "finished"]

    def last_of(self, player: str) -> Table | None:
        """Of a player's finished tables in memory, the one that closed last."""
        finished = [table for table in self.of(player) if table.status == "finished"]
        return max(reversed(finished), key=lambda table: table.closed_at or 0, default=None)

    def with_room(self, terms: Terms) -> list[Table]:
        return list(self._with_room.get(terms.key, {}).values())

    def chips_of(self, player: str) -> int:
        """What a player has on tables: stacks, and the entry fees of tournaments."""
        return sum(
            table.terms.price if table.terms.format.prizes else one.stack
            for table in self.open_of(player)
            for one in table.players
            if one.jid == player
        )

    def choose(self, player: str, id: str) -> None:
        """Makes a table the one that a player's typed actions go to, until they sit down at another."""
        self._chosen[player] = id

    def chosen(self, player: str) -> str | None:
        return self._chosen.get(player)

    def _place(self, table: Table) -> None:
        """Puts a table on the floor, in place of any glimpse of it, or notes who sits at it now."""
        if (glimpse := self._tables.get(table.id)) and glimpse is not table:
            for player in {*glimpse.seated} - {*table.seated}:
                self._unseat(player or "", table.id)
        self._tables[table.id] = table
        self._list(table, bool(table.vacancy) and self.owns(table))
        for seated_player in table.players:
            if table.id not in (seated := self._seated.setdefault(seated_player.jid, {})):
                seated[table.id] = None
                if table.status != "finished":  # Anyone can have an old table loaded, by looking at it.
                    self._chosen.pop(seated_player.jid, None)

    def _remove(self, table: Table) -> None:
        self._tables.pop(table.id, None)
        self._list(table, False)
        for player in (*table.players, *table.unsaved.departed):
            self._unseat(player.jid, table.id)

    def clear(self) -> None:
        self._tables.clear()
        self._seated.clear()
        self._with_room.clear()

    def _list(self, table: Table, shared: bool) -> None:
        if not table.terms.deals_on:
            return
        listed = self._with_room.setdefault(table.terms.key, {})
        if shared:
            listed[table.id] = table
        else:
            listed.pop(table.id, None)
        if not listed:
            del self._with_room[table.terms.key]

    def _unseat(self, player: str, id: str) -> None:
        if (seated := self._seated.get(player)) is not None:
            seated.pop(id, None)
            if not seated:
                del self._seated[player]
                self._chosen.pop(player, None)
