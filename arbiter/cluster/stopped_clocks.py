"""Stops the clocks of a table whose turn is an encrypted player's, while the lobby is away.

Anyone else can play on at their table's own address, but only the lobby can encrypt. Stopping hall time would stop
every table of the shard, for however long that takes. So such a table alone is postponed, a step at a time. Each step
is given in advance, so none of the table's alarms comes due, and the last one lets the player find their board again.
"""

import math
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from arbiter.live.changes import TableChanges
from arbiter.live.idle_tables import IdleTables
from arbiter.live.index import TableIndex
from arbiter.live.relay_probe import LEAD_SECONDS
from arbiter.live.secrecy import Secrecy
from arbiter.outbound.player_routes import Router
from arbiter.store.hall_time import HallTime
from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table import IdleTable, Table
from arbiter.table.play import Turn
from tablehall import Notice, Text

STEP_SECONDS = RETURN_SECONDS
CORRESPONDENCE_STEP_SECONDS = 60  # Each step writes a row, and there may be very many such games.
MARGIN_SECONDS = 1  # The next step is given when so little is left of the last.

_ALARM = "stopped clocks"


@dataclass(eq=False)
class StoppedClocks:
    time: HallTime
    router: Router
    secrecy: Secrecy
    tables: TableIndex
    changes: TableChanges
    idle_tables: IdleTables
    _swept_at: float = 0
    _stopped: WeakKeyDictionary[Table, Turn] = field(default_factory=WeakKeyDictionary)
    """The `seq` of the turn for which a table was last postponed, and the hall time at which that step ends."""

    def follow_lobby(self) -> None:
        """Is called each time that failover has seen who is alive. Nothing else can stop a table's clocks."""
        if self.router.lobby_is_away and not self.time.is_set(_ALARM):
            self._swept_at = self.time.now()
            self.idle_tables.with_loaded(filter(self._may_need_lobby, self.tables.idle))
        self._sweep()

    def _sweep(self) -> None:
        """It sets an alarm for itself, since failover does not look while the database hangs."""
        if not self.router.lobby_is_away:
            self.time.cancel(_ALARM)
            return
        now = self.time.now()
        self.time.set_alarm(_ALARM, now + LEAD_SECONDS, self._sweep)
        for table in self.tables.unfinished:
            for seat, turn in table.live.turns.items() if table.live else ():
                if (player := table.seats[seat]) and table.waits_for(seat) and self.secrecy.needs_lobby(table, player):
                    self._stop(table, seat, turn, now)
                    break
        self._swept_at = now

    def _stop(self, table: Table, seat: int, turn: Turn, now: float) -> None:
        last = self._stopped.get(table)
        stopped_until = last.time if last and last.seq == turn.seq else -math.inf
        if stopped_until > now + MARGIN_SECONDS:
            return
        since = max(stopped_until, min(now, max(self._swept_at, turn.time)))
        until = now + (CORRESPONDENCE_STEP_SECONDS if table.terms.correspondence else STEP_SECONDS)
        self._stopped[table] = Turn(turn.seq, until)
        self.changes.postpone(table, until - since)
        if stopped_until < self._swept_at and not table.terms.correspondence:
            self._tell_others(table, seat)

    def _may_need_lobby(self, table: IdleTable) -> bool:
        return any(table.player(seat).jid in self.router.encrypted for seat in table.to_act)

    def _tell_others(self, table: Table, seat: int) -> None:
        text = Text(
            "The lobby is away just now, and {name} cannot play without it. The clock at table {id} waits.",
            name=table.names[seat],
            id=table.id,
        )
        for player in table.players:
            if player is not table.player(seat):
                self.router.tell(player.contact, Notice.of("clock-stopped", text, table=table.id, seat=seat), table.id)
