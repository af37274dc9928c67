"""The timers of a player's turn: a ping to measure their lag, a warning, a probe of their route, and a claim."""

import math
import secrets
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from arbiter.live.letters import Letters, inbox_of
from arbiter.live.relay_probe import LEAD_SECONDS, RelayProbe
from arbiter.live.secrecy import Secrecy
from arbiter.live.status_text import duration
from arbiter.live.updates import Updates
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Ping
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.player_routes import Router
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table import Table
from arbiter.table.lag import Lag
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice, Text
from tablehall.wire import address

PING_SECONDS = 30
WARNING_SECONDS = 15

_Timer = tuple[float, int, Callable[[Table, int, float], None]]
"""A hall time, a seat, and what is then called with the table, the seat, and the seconds that the seat has left."""
_WHEN = itemgetter(0)


@dataclass(eq=False)
class TurnTimers:
    time: HallTime
    journal: Journal
    addresses: Addresses
    router: Router
    outbox: Outbox
    updates: Updates
    letters: Letters
    secrecy: Secrecy
    relay_probe: RelayProbe

    def set(self, table: Table, *, ping: bool = True) -> None:
        """Sets the timers of those whose turn it is, in place of the table's earlier ones."""
        play = table.live
        timers: list[_Timer] = []
        for seat, turn in play.turns.items() if play else ():
            assert play
            player, slow = table.state.seats[seat], table.terms.correspondence
            if player is None:  # They have dropped out, and the table is about to act for them.
                continue
            if player.gone_since is not None and (claimable := table.claimable_from(seat)) is not None:
                timers.append((claimable, seat, self._allow_claim))
            if player.house or player.idle:
                continue
            if ping and play.clock and not (slow or table.terms.deals_on):
                self.ping_if_due(table, player.contact.jid, play.clock.lag(seat))
            if player.contact.chat or slow:
                allowed = (deadline := play.deadline(seat)) - turn.time
                notice = allowed / 4 if slow or not (play.clock or seat in play.awaited) else WARNING_SECONDS
                if allowed >= 2 * notice:
                    timers.append((deadline - notice, seat, self._warn))
                if player.contact.chat:
                    timers.append((deadline - LEAD_SECONDS, seat, self._probe_relays))
        if timers:
            timers.sort(key=_WHEN)
            del timers[: bisect_right(timers, self.time.now(), key=_WHEN)]
        if timers:
            self.time.set_alarm(("turn", table.id), timers[0][0], partial(self._ring, table, table.state.seq, timers))
        else:
            self.time.cancel(("turn", table.id))

    def will_look_before(self, table: Table, deadline: float) -> bool:
        """Whether an earlier turn's alarm rings in time to set the timers of a turn on the clock that ends then."""
        return -math.inf < self.time.time_of(("turn", table.id)) < deadline - 2 * WARNING_SECONDS

    def ping_if_due(self, table: Table, contact: str, lag: Lag) -> None:
        """Measures the lag of a player whose turn begins, unless that was done of late, or they have no device."""
        if (lag.ping is None or self.time.monotonic() - lag.ping[1] >= PING_SECONDS) and "/" in contact:
            self.journal.when_stored(partial(self._ping, table, contact, lag))

    def cancel(self, table: str) -> None:
        self.time.cancel(("turn", table))

    def next_of(self, table: str) -> float | None:
        """The hall time of a table's next timer."""
        return self.time.time_of(key) if self.time.is_set(key := ("turn", table)) else None

    def hear(self, table: Table, answer: Stanza) -> None:
        """Measures a player's lag by their answer to a ping. Its id cannot be guessed, so it cannot be sent early."""
        seat = table.seat_of(address.bare(answer.sender))
        if seat is not None and table.live and table.live.clock:
            lag = table.live.clock.lag(seat)
            if lag.ping and answer.id and lag.ping[0] == answer.id:
                lag.measure(self.time.monotonic() - lag.ping[1])
                lag.ping = ("", lag.ping[1])

    def _ping(self, table: Table, device: str, lag: Lag) -> None:
        """Pings a device. This is done after the commit, since a wait for our own disk is not the player's lag."""
        lag.ping = (id := secrets.token_hex(8), self.time.monotonic())
        self.outbox.send_now(Ping(device, self.addresses.table(table.id), id))

    def _ring(self, table: Table, seq: int, timers: list[_Timer]) -> None:
        if table.seq != seq:  # They are those of an earlier turn.
            self.set(table, ping=False)
            return
        play, now = table.live, self.time.now()
        for when, seat, ring in timers:
            if when <= now and play and seat in play.turns and (left := play.deadline(seat) - now) > 0:
                ring(table, seat, left)
        self.set(table)

    def _warn(self, table: Table, seat: int, left: float) -> None:
        if self.router.lobby_is_away and self.secrecy.needs_lobby(table, table.player(seat)):
            return  # Their clock is being set back, so the warning would come again and again.
        facts = {"id": table.id, "title": table.terms.title, "time": duration(left)}
        text = Text("It is your turn at table {id} ({title}), and you have {time} left.", **facts)
        notice = Notice.of("warning", text, table=table.id, seconds=round(left))
        player = table.player(seat)
        by_letter = not player.contact.chat and self.letters.is_for(table, player)
        self.router.tell(inbox_of(player) if by_letter else player.contact, notice, table.id)

    def _allow_claim(self, table: Table, _seat: int, _left: float) -> None:
        self.updates.resend([table])

    def _probe_relays(self, table: Table, seat: int, _left: float) -> None:
        self.relay_probe.probe(self.router.relays_for(table.player(seat).contact, table.id))
