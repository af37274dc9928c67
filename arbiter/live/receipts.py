"""Keeps track of whether players have been told a table's latest change in words, so that they are not told twice.

Words leave after the commit of their change, so a crash between the two loses them. In correspondence, that they have
left is therefore stored a moment later, in a commit of its own, and where there is doubt they are told again. A live
game is spared that cost: its words count as told unless they have bounced.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table import Table
from arbiter.table.state import Player

STORE_SECONDS = 0.1  # It is an alarm, which rings only once the link to the XMPP server has been seen to work.


class _Sent(NamedTuple):
    seq: int
    at: float
    """By the monotonic clock."""


@dataclass(eq=False)
class Receipts:
    time: HallTime
    journal: Journal
    tables: TableIndex
    changes: TableChanges
    is_held: Callable[[str], bool]
    """Whether words to an account still wait to be encrypted."""
    _sent: WeakKeyDictionary[Table, _Sent] = field(default_factory=WeakKeyDictionary)
    _unstored: set[str] = field(default_factory=set)

    def note_sent(self, table: Table) -> None:
        """Is told that the words of a correspondence table's current state are on their way to its players."""
        self._sent[table] = _Sent(table.seq, self.time.monotonic())
        self._store_soon(table)

    def note_missed(self, table: Table, player: Player) -> None:
        """Is told that the words of a table's current state could not be delivered to a player."""
        self._set_missed(table, player, table.seq)

    def note_told_again(self, table: Table, player: Player) -> None:
        self._set_missed(table, player, None)
        if table.terms.correspondence:
            self.note_sent(table)

    def is_owed(self, table: Table, player: Player, doubt: float = 0) -> bool:
        """Whether a player may lack those words. `doubt` is for how many seconds their route may have lost things."""
        if player.missed == table.seq:
            return True
        if not table.terms.correspondence:
            return False
        if (sent := self._sent.get(table)) and sent.seq == table.seq:
            return self.time.monotonic() - sent.at < doubt
        return table.state.told != table.seq

    def store_now(self) -> None:
        """Stores what is waiting, at shutdown. Its words leave with the last commit, if they have not yet."""
        self._store(self._take_unstored())

    def _set_missed(self, table: Table, player: Player, seq: int | None) -> None:
        if player.missed != seq:
            player.missed = seq
            self.changes.save(table)

    def _store_soon(self, table: Table) -> None:
        self._unstored.add(table.id)
        if not self.time.is_set("receipts"):
            self.time.set_alarm("receipts", self.time.now() + STORE_SECONDS, self._store_once_spoken)

    def _store_once_spoken(self) -> None:
        self.journal.when_stored(partial(self._store, self._take_unstored()))

    def _take_unstored(self) -> list[tuple[Table, int]]:
        tables, self._unstored = map(self.tables.own, self._unstored), set()
        receipts = []
        for table in (table for table in tables if table and table in self._sent):
            if any(self.is_held(player.jid) for player in table.players):
                self._store_soon(table)
            else:
                receipts.append((table, self._sent[table].seq))
        return receipts

    def _store(self, receipts: list[tuple[Table, int]]) -> None:
        for table, seq in receipts:
            if self.journal.is_loaded and self.tables.own(table.id) is table:
                table.state.told = seq
                self.changes.save(table)
