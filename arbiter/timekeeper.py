"""Looks after the players whose turn it is: measures their lag, and warns them before their time runs out."""

import secrets
from collections.abc import Callable
from functools import partial

from arbiter.hall_time import HallTime
from arbiter.journal import Journal
from arbiter.narration import duration
from arbiter.post import Post
from arbiter.table import Table
from arbiter.table.lag import Lag
from components.runtime.stanza import Stanza
from tablehall import Notice
from tablehall import _address as address
from tablehall._protocol import PING
from tablehall._xml import Xml, element

PING_SECONDS = 30
WARNING_SECONDS = 15


class Timekeeper:
    def __init__(self, time: HallTime, journal: Journal, post: Post, send_now: Callable[[Xml], None]) -> None:
        self._time, self._journal, self._post, self._send_now = time, journal, post, send_now

    def attend(self, table: Table, *, ping: bool = True) -> None:
        """Called after each change of a table."""
        play, warnings = table.live, []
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
                if allowed >= 2 * notice and deadline - notice > self._time.now():
                    warnings.append((deadline - notice, seat))
        if warnings:
            when, first = min(warnings)
            self._time.set_alarm(("warning", table.id), when, lambda: self._warn(table, first))
        else:
            self.dismiss(table)

    def dismiss(self, table: Table) -> None:
        self._time.cancel(("warning", table.id))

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

    def _warn(self, table: Table, seat: int) -> None:
        if (play := table.live) and seat in play.turns and (left := play.deadline(seat) - self._time.now()) > 0:
            text = f"It is your turn at table {table.id} ({table.terms.title}), and you have {duration(left)} left."
            notice = Notice.of("warning", text, table=table.id, seconds=round(left))
            self._post.tell(table.player(seat).contact, notice, table.id)
        self.attend(table)
