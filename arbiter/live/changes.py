"""Changing a table: the change is stored, everyone is told, and the table's next alarm is set."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.live.lobby_reports import LobbyReports
from arbiter.live.plain_moves import PlainMoves
from arbiter.live.turn_warnings_and_pings import TurnTimers
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.outbox import Outbox, Rendered
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profiles
from arbiter.players.settlement import Settlement
from arbiter.players.wallets import Wallets
from arbiter.store import ownership, tables
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.lease import Lease
from arbiter.table import AnyTable, Table, TableSummary, ids, make_table
from arbiter.table.base import Arrival
from arbiter.table.match_policy import Policy
from arbiter.table.state import TableState, Unsaved
from arbiter.table.terms import Terms
from components.runtime import metrics
from components.runtime.refusals import fault
from components.runtime.xmpp.notes import Note
from tablehall import Refusal

log = logging.getLogger(__name__)

FINISHED_SECONDS = 300  # How long a finished table, or the summary of another arbiter's, stays in memory.
RECONNECTING_SECONDS = 3600
"""For so long after an outage, someone who seems logged out may have reconnected unseen, as chat clients do."""


def survey_alarm(player: str) -> tuple[str, str]:
    """The key of the alarm that stands while the lobby may go by its last survey of where a player sits."""
    return "surveyed", player


class TableOpened(Note):
    """Lobby to shard: a new table is stored, and waits for an owner."""


@dataclass(eq=False)
class TableChanges:
    arbiter: str
    time: HallTime
    journal: Journal
    lease: Lease
    arbiters: Arbiters
    rpc: Rpc
    outbox: Outbox
    profiles: Profiles
    wallets: Wallets
    tables: TableIndex
    updates: Updates
    plain_moves: PlainMoves
    view_budget: ViewBudget
    timers: TurnTimers
    current: CurrentTables
    lobby_reports: LobbyReports
    on_fault: Callable[[Table], None]
    """Is given a table that has been dropped from memory because a change of it failed."""

    def open(self, terms: Terms, arrivals: list[Arrival], policy: Policy, parent: str | None) -> AnyTable:
        """Opens a table and seats these players, with their buy-ins.

        If another arbiter is to own it, it is stored with no owner for that one to claim, and its summary is returned.
        """
        self.lease.serial += 1
        id = ids.random_id(ids.PRIVATE_LENGTH) if terms.private else ids.numbered_id(self.lease.serial)
        table = make_table(id, terms, TableState([None] * terms.format.seats), policy, parent)
        table.owner, table.unsaved.opened = self.arbiters.keeper_for(id), True
        with self.changing(table):
            table.sit(arrivals, self.time.now())
        if table.owner == self.arbiter:
            return table
        if table.status == "finished":  # Its game has ended with the deal, so nobody will claim it, or free its seats.
            self._release(id)
        self.rpc.notify(table.owner, TableOpened())
        self.keep_summary(summary := TableSummary(table, table.owner))
        return summary

    @contextmanager
    def changing(self, table: Table) -> Iterator[None]:
        """Stores and publishes what the block does to a table.

        Any exception but a `Refusal` may have left the table half changed. So nothing of it is stored or said, the
        table is loaded again from what was, and the caller gets a `Refusal`.
        """
        state, unsaved, own = table.state, table.unsaved, table.owner == self.arbiter
        seq = state.seq
        try:
            yield
            if unsaved.entry and not unsaved.state and (due := self.plain_moves.publish(table, unsaved.entry)):
                if due < self.time.time_of(table.id):  # An early alarm only sets itself again.
                    self._set_alarm(table, due)
                return
            settlement = Settlement(table, self.profiles) if unsaved.scores else None
            if unsaved.state:
                self.wallets.limit_winnings(table)
                table.closed_at = table.closed_at or time.time() if table.status == "finished" else None
                if own:
                    self.tables.place(table)
            writes, due = tables.writes(table, self.arbiter), table.due()
            if unsaved.opened and not own:
                writes = ownership.released(writes, self.time.now())
            rendered = self._render(table, is_new=state.seq != seq) if own else Rendered()
        except Exception as error:
            if isinstance(error, Refusal) and state.seq == seq:
                raise
            log.exception("Table %s failed, and goes back to what is stored.", table.id)
            self.drop(table)
            self.on_fault(table)
            raise fault() from None
        for write in writes:
            self.journal.write(*write)
        if unsaved.entry:
            metrics.ACTIONS.inc()
        if settlement:
            settlement.book(self.journal)
        if unsaved.transfers:
            self.wallets.book(unsaved.transfers)
        if unsaved.state:
            self.lobby_reports.report(table)  # First, so that a new game's board comes after the news of what lapses.
            if table.has_just_begun:
                self.current.started(table)
        for player in unsaved.departed:
            self.tables.unseat(player.jid, table.id)
            self.updates.forget_reader(table.id, player.jid)
        table.unsaved = Unsaved()
        self.outbox.release(rendered)
        if own:
            self._schedule(table, due)

    def save(self, table: Table) -> None:
        """Stores a table's state after a change that nobody is told of, and that moves no deadline."""
        table.unsaved.state = True
        self.plain_moves.forget(table.id)
        for write in tables.writes(table, self.arbiter):
            self.journal.write(*write)
        table.unsaved = Unsaved()

    def postpone(self, table: Table, seconds: float) -> None:
        """Gives so many seconds back to every clock and deadline of one table."""
        table.postpone(seconds)
        self.journal.write(*tables.shift_write(table))
        self._schedule(table, table.due(), ping=False)
        self.updates.resend([table])

    def catch_up(self, table: Table) -> float:
        """Does what is overdue at a table, so that a late action never beats the alarm. Returns the hall time."""
        if (now := self.time.now()) < self.time.time_of(table.id):
            return now
        if table.parent:
            table.is_sure_who_is_gone = self.time.since_outage >= RECONNECTING_SECONDS
        while (due := table.due()) is not None and due <= self.time.now():
            with self.changing(table):
                try:
                    table.wake(self.time.now())
                except Refusal as refusal:  # A timeout has no caller to refuse, and the table would never wake again.
                    raise RuntimeError("the game refused its own timeout") from refusal
        return self.time.now()

    def keep(self, table: Table, due: float | None) -> None:
        """Puts a table that has been loaded into memory. `due` is when it must next be woken."""
        table.reported_offerers = table.offerers
        self.tables.place(table)
        self._schedule(table, due, ping=False)  # Thousands may come at once, and their clocks are given time anyway.

    def keep_summary(self, summary: TableSummary) -> None:
        """Keeps the summary of another arbiter's table for a while. Only an unfinished one's stay is prolonged."""
        if is_new := self.tables.get(summary.id) is not summary:
            self.tables.place(summary)
        if is_new or summary.status != "finished":
            self._forget_later(summary)

    def forget(self, table: AnyTable) -> None:
        """Lets go of a finished table or of a summary. It is loaded again when someone asks for it."""
        self.drop(table)
        if not isinstance(table, TableSummary):
            self._release(table.id)

    def drop(self, table: AnyTable) -> None:
        """Takes a table out of memory. If it is this arbiter's, the database still says so."""
        self.tables.remove(table)
        self.time.cancel(table.id)
        self.timers.cancel(table.id)
        self._forget_updates(table.id)
        if isinstance(table, TableSummary) and table.status != "finished":  # Some of its players may still sit there.
            for player in table.players:
                self.time.cancel(survey_alarm(player.jid))

    def drop_all(self) -> None:
        """Takes every table out of memory. Hall time must be reset too, since their alarms stay set."""
        for table in self.tables:
            self._forget_updates(table.id)
        self.tables.clear()

    def _render(self, table: Table, *, is_new: bool) -> Rendered:
        """The updates for any change of one of this arbiter's tables. It `is_new` if it has incremented `seq`."""
        self.plain_moves.forget(table.id)
        if is_new:
            rendered = self.outbox.prepare(self.updates.after_change(table))
        elif table.unsaved.resend or table.unsaved.resend_to:
            rendered = self.outbox.prepare(self.updates.again(table, only=table.unsaved.resend_to))
        else:
            rendered = Rendered()
        self.view_budget.charge_change(table, rendered)
        return rendered

    def _forget_updates(self, id: str) -> None:
        self.view_budget.forget(id)
        self.updates.forget(id)
        self.plain_moves.forget(id)

    def _release(self, id: str) -> None:
        self.journal.do(partial(ownership.release_one, table=id, hall_time=self.time.now()))

    def _schedule(self, table: Table, due: float | None, *, ping: bool = True) -> None:
        self.timers.set(table, ping=ping)
        self._set_alarm(table, due)

    def _set_alarm(self, table: Table, due: float | None) -> None:
        if table.status == "finished":
            self._forget_later(table)
        else:
            self.time.set_alarm(table.id, due, lambda: self._wake(table))

    def _forget_later(self, table: AnyTable) -> None:
        self.time.set_alarm(table.id, self.time.now() + FINISHED_SECONDS, lambda: self.forget(table))

    def _wake(self, table: Table) -> None:
        with suppress(Refusal):  # A fault, which `changing` has logged.
            self.catch_up(table)
            self._set_alarm(table, table.due())  # A plain move, or a new measure of lag, may have put the deadline off.
