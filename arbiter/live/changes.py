"""The one way to change a table: store it, publish it, and set its next alarm."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from arbiter.live.index import TableIndex
from arbiter.live.turn_timers import TurnTimers
from arbiter.live.updates import Readers, Update
from arbiter.outbound import peer_notes
from arbiter.outbound.roster import Roster
from arbiter.outbound.router import Router
from arbiter.players.profiles import Profiles
from arbiter.players.settlement import Settlement
from arbiter.players.wallets import Wallets
from arbiter.store import ownership, tables
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import Lease
from arbiter.table import Table, ids, make_table
from arbiter.table.base import Arrival
from arbiter.table.state import TableState, Unsaved
from arbiter.table.terms import Terms
from components.runtime import metrics
from components.runtime.config.settings import Settings
from components.runtime.refusals import fault
from tablehall import Refusal
from tablehall.wire import address

log = logging.getLogger(__name__)

FINISHED_SECONDS = 300  # How long a finished table or a glimpse stays in memory.


@dataclass(eq=False)
class Tables(TableIndex):
    _settings: Settings
    _lease: Lease
    _roster: Roster
    _journal: Journal
    _time: HallTime
    _post: Router
    _profiles: Profiles
    _timekeeper: TurnTimers
    _bank: Wallets
    _failed: Callable[[Table], None]

    def __post_init__(self) -> None:
        super().__init__(self._settings.arbiter_jid)
        # A shard cannot tell at once where else a player sits, so it always names the table.
        self._readers = Readers(
            self._profiles.look, lambda jid: self._settings.shards > 0 or len(self.open_of(jid)) > 1
        )

    def update(self, table: Table) -> Update:
        return Update(self.require(table), self._post, self._time.now(), self._readers)

    def open(self, terms: Terms, arrivals: list[Arrival]) -> Table:
        """The lobby of a cluster stores the table, with its buy-ins, and leaves it to a shard to show."""
        self._lease.serial += 1
        id = ids.random_id(ids.PRIVATE_LENGTH) if terms.private else ids.numbered_id(self._lease.serial)
        table = make_table(id, terms, TableState([None] * terms.format.seats))
        table.owner, table.unsaved.opened = self._roster.keeper_for(id), True
        with self.changing(table):
            table.sit(arrivals, self._time.now())
        if not self.owns(table):
            self._release(id)
            self._post.to(table.owner, peer_notes.Opened())
        return table

    @contextmanager
    def changing(self, table: Table) -> Iterator[None]:
        """Stores and publishes what the block does to a table.

        Any exception but a `Refusal` may have left the table half changed. So nothing of it is stored or said, and
        the table is loaded again from what was.
        """
        standing, unsaved, own = table.standing, table.unsaved, table.owner == self._arbiter
        seq = standing.seq
        if not (own or unsaved.opened):
            self.require(table)
        try:
            yield
            settlement = Settlement(table, self._profiles) if unsaved.scores else None
            if unsaved.standing:
                table.closed_at = table.closed_at or time.time() if table.status == "finished" else None
                self._place(table)
            writes, due = tables.writes(table, self._arbiter), table.due()
            stanzas = self.update(table).for_everyone(fresh=True) if own and standing.seq != seq else []
        except Exception as error:
            if isinstance(error, Refusal) and standing.seq == seq:
                raise
            log.exception("Table %s failed, and goes back to what is stored.", table.id)
            self.drop(table)
            self._failed(table)
            raise fault() from None
        for write in writes:
            self._journal.write(*write)
        if unsaved.entry:
            metrics.ACTIONS.inc()
        if settlement:
            settlement.book(self._journal)
        if unsaved.transfers:
            self._bank.book(unsaved.transfers)
        for player in unsaved.departed:
            self._unseat(player.jid, table.id)
            table.untold = {one: news for one, news in table.untold.items() if address.bare(one) != player.jid}
        table.unsaved = Unsaved()
        for stanza in stanzas:
            self._journal.speak(stanza)
        self._schedule(table, due)

    def catch_up(self, table: Table) -> None:
        """Does what is overdue, so that an action that comes after its deadline never beats the alarm."""
        if self._time.is_ahead(self.require(table).id):
            return
        while (due := table.due()) is not None and due <= self._time.now():
            with self.changing(table):
                try:
                    table.wake(self._time.now())
                except Refusal as refusal:  # Nobody asked, so this is a fault, and the table would never wake again.
                    raise RuntimeError("the game refused its own timeout") from refusal

    def publish(self, table: Table) -> None:
        """Sends the current state to everyone again, because some may have missed it."""
        try:
            stanzas = self.update(table).for_everyone()
        except Exception:
            log.exception("Table %s cannot be shown.", table.id)
            return
        for stanza in stanzas:
            self._journal.speak(stanza)

    def admit(self, table: Table, due: float | None) -> None:
        """Puts a stored table or a glimpse on the floor."""
        self._place(table)
        self._schedule(table, due, ping=False)  # Thousands may come at once, and their clocks are given time anyway.

    def forget(self, table: Table) -> None:
        """Lets go of a finished table or a glimpse. It is loaded again when someone asks for it."""
        self.drop(table)
        if self.owns(table):
            self._release(table.id)

    def drop(self, table: Table) -> None:
        """Takes a table out of memory, but goes on owning it."""
        self._remove(table)
        self._time.cancel(table.id)
        self._timekeeper.dismiss(table)

    def _release(self, id: str) -> None:
        self._journal.do(partial(ownership.release_one, table=id, hall_time=self._time.now()))

    def _schedule(self, table: Table, due: float | None, *, ping: bool = True) -> None:
        if own := self.owns(table):
            self._timekeeper.attend(table, ping=ping)
        if own and table.status != "finished":
            self._time.set_alarm(table.id, due, lambda: self._wake(table))
        else:
            self._time.set_alarm(table.id, self._time.now() + FINISHED_SECONDS, lambda: self.forget(table))

    def _wake(self, table: Table) -> None:
        with suppress(Refusal):  # A fault, which `changing` has logged.
            self.catch_up(table)
            self._schedule(table, table.due())  # A new measure of lag may have moved the deadline.
