"""What stays in memory of a correspondence game while it is idle. `live/idle_tables.py` says when that is."""

from dataclasses import replace
from typing import Self

from arbiter.table.facts import TableFacts
from arbiter.table.state import TableState
from arbiter.table.terms import Terms


class IdleTable(TableFacts):
    """A full table of this arbiter's, without its game.

    It is enough to list the table, to count it against limits, and to tell whether a player's words are meant for it.
    To be changed or shown, the table must be loaded.
    """

    def __init__(self, id: str, terms: Terms, state: TableState, to_act: tuple[int, ...], until: float) -> None:
        super().__init__(id, terms, state)
        self._to_act = to_act
        self.until = until
        """The hall time of its next reminder or deadline."""

    @classmethod
    def standing_for(cls, table: TableFacts, until: float) -> Self:
        idle = cls(table.id, table.terms, replace(table.state, requests=[], news=[]), table.to_act, until)
        idle.owner, idle.parent = table.owner, table.parent
        return idle

    @property
    def addresses(self) -> list[str | None]:
        return self.seated

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._to_act

    @property
    def has_room(self) -> bool:
        return False

    @property
    def has_game(self) -> bool:
        return True
