"""Looks after the players whose turn it is: measures their lag, and minds them as their time runs out."""

import secrets
from collections.abc import Callable
from functools import partial

from arbiter.live.route_probe import LEAD_SECONDS, RouteProbe
from arbiter.live.status_text import duration
from arbiter.outbound.router import Router
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table import Table
from arbiter.table.lag import Lag
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice
from tablehall.wire import address
from tablehall.wire.protocol import PING
from tablehall.wire.xml import Xml, element

PING_SECONDS = 30
WARNING_SECONDS = 15

_Duty = tuple[float, Callable[[Table, int, float], None], int]
"""When, what, and for which seat. It is given the seconds that the seat has left."""


class TurnTimers:
    def __init__(
        self, time: HallTime, journal: Journal, post: Router, lookout: RouteProbe, send_now: Callable[[Xml], None]
    ) -> None:
        self._time, self._journal, self._post, self._lookout, self._send_now = time, journal, post, lookout, send_now

    def attend(self, table: Table, *, ping: bool = True) -> None:
        """Called after each change of a table."""
        play = table.live
        duties: list[_Duty] = []
        for seat, turn in play.turns.items() if play else ():
            assert play
            player, slow = table.player(seat), table.terms.correspondence
            if player.house or player.idle:
                continue
            if ping and play.clock and not (slow or table.terms.deals_on) and "/" in player.contact.jid:
                lag = play.clock.lag(seat)
                if lag.ping is None or self._time.monotonic() - lag.ping[1] >= PING_SECONDS:
                    self._journal.when_stored(partial(self._ping, table, player.contact.jid, lag))
            if player.contact.chat or slow:
                allowed = (deadline := play.deadline(seat)) - turn.time
                notice = allowed / 4 if slow or not (play.clock or seat in play.awaited) else WARNING_SECONDS
                if allowed >= 2 * notice:
                    duties.append((deadline - notice, self._warn, seat))
                if player.contact.chat:
                    duties.append((deadline - LEAD_SECONDS, self._look_out, seat))
        if duties := duties and [duty for duty in duties if duty[0] > self._time.now()]:
            first = min(when for when, _, _ in duties)
            self._time.set_alarm(("duty", table.id), first, partial(self._do, table, duties))
        else:
            self.dismiss(table)

    def dismiss(self, table: Table) -> None:
        self._time.cancel(("duty", table.id))

    def hear(self, table: Table, answer: Stanza) -> None:
        """Takes the answer to a ping. Its id cannot be guessed, so it cannot be sent early."""
        seat = table.seat_of(address.bare(answer.sender))
        if seat is not None and table.live and table.live.clock:
            lag = table.live.clock.lag(seat)
            if lag.ping and answer.id and lag.ping[0] == answer.id:
                lag.measure(self._time.monotonic() - lag.ping[1])
                lag.ping = ("", lag.ping[1])

    def _ping(self, table: Table, device: str, lag: Lag) -> None:
        """It is timed from after the commit, since a wait for our own disk is not the player's lag."""
        lag.ping = (id := secrets.token_hex(8), self._time.monotonic())
        ping, sender = element("ping", xmlns=PING), self._post.table_jid(table.id)
        self._send_now(element("iq", ping, type="get", id=id, from_=sender, to=device))

    def _do(self, table: Table, duties: list[_Duty]) -> None:
        play, now = table.live, self._time.now()
        for when, duty, seat in duties:
            if when <= now and play and seat in play.turns and (left := play.deadline(seat) - now) > 0:
                duty(table, seat, left)
        self.attend(table)

    def _warn(self, table: Table, seat: int, left: float) -> None:
        text = f"It is your turn at table {table.id} ({table.terms.title}), and you have {duration(left)} left."
        notice = Notice.of("warning", text, table=table.id, seconds=round(left))
        self._post.tell(table.player(seat).contact, notice, table.id)

    def _look_out(self, table: Table, seat: int, _left: float) -> None:
        self._lookout.look(self._post.go_betweens(table.player(seat).contact, table.id))
