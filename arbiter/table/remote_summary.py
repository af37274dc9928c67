"""The read-only summary that stands for a table of another arbiter."""

from arbiter.table.facts import TableFacts


class TableSummary(TableFacts):
    """Another arbiter's table, as it was stored a moment ago.

    It is enough to list the table, and to tell whether a player's words are meant for it. It has no position, and
    cannot be changed or shown: a call that needs either is forwarded to the owner.
    """

    def __init__(self, table: TableFacts, owner: str) -> None:
        super().__init__(table.id, table.terms, table.state)
        self.owner, self.closed_at, self.parent = owner, table.closed_at, table.parent
        self._addresses, self._to_act, self._has_room = table.addresses, table.to_act, table.has_room
        self._has_game = table.has_game

    @property
    def addresses(self) -> list[str | None]:
        return self._addresses

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._to_act

    @property
    def has_room(self) -> bool:
        return self._has_room

    @property
    def has_game(self) -> bool:
        return self._has_game
