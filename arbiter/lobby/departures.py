"""Ends what people leave behind when they log out: their offers of a game, and a guest's deserted tables.

A guest has no inbox and may never return, so nothing of theirs is kept for long. But a browser's guest keeps their
address, and is away for a moment at each reload.
"""

from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Connection

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.lapses import Lapses
from arbiter.lobby.offer_register import OfferRegister
from arbiter.lobby.online import Online
from arbiter.lobby.table_offers import TableOffers
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from components.runtime.config.settings import Settings
from components.runtime.xmpp import login_notes
from tablehall import Refusal

SWEEP_SECONDS = 30
RELOAD_SECONDS = 60
DESERTED_SECONDS = 5 * 60
MOST_KEPT_TABLES = 100
RETURNING_PREFIX = "guest-"  # Of a name that its guest can log in with again: see mod_auth_tablehall_guests.lua.


@dataclass(eq=False)
class Departures(Feature):
    settings: Settings
    time: HallTime
    online: Online
    tables: TableIndex
    changes: TableChanges
    challenges: Challenges
    lapses: Lapses
    offer_register: OfferRegister
    table_offers: TableOffers
    _away_since: dict[str, float] = field(default_factory=dict)
    """The hall time since which each is away: all who have just left, and guests who have a challenge or a seat."""

    def notes(self) -> NoteHandlers:
        return {login_notes.SnapshotEnd: self._hear_snapshot_end}

    def load(self, connection: Connection) -> Restore:
        return self._sweep_later

    def note(self, player: str) -> None:
        """Is told that a player's last device has logged out."""
        self._away_since[player] = self.time.now()
        self.lapses.has_left(player)

    def is_forsaken(self, sent: Challenge) -> bool:
        """Whether a sender is known to be gone. In correspondence, all but a guest's seek is meant to wait."""
        if sent.sender not in self._away_since or sent.sender in self.online:
            return False
        return not sent.terms.correspondence or (sent.opponent is None and self.settings.is_guest(sent.sender))

    def _hear_snapshot_end(self, _login: str, _: login_notes.SnapshotEnd) -> None:
        for player in self.offer_register.players:
            if player not in self.online:
                self.note(player)

    def _sweep_later(self) -> None:
        self.time.set_alarm("departures", self.time.now() + SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        """Goes by who is online now, so that it also finds the guests whose logout this process never heard."""
        self._sweep_later()
        now, tables = self.time.now(), self.tables.unfinished
        guests = {sent.sender for sent in self.challenges if self.settings.is_guest(sent.sender)}
        guests |= {player.jid for table in tables for player in table.players if player.guest}
        suspects = dict.fromkeys(guests, now) | self._away_since
        away = {jid: since for jid, since in suspects.items() if jid not in self.online}
        for player in away:  # An offer that waited for the database may be younger than the logout.
            self.lapses.has_left(player)
        for guest in guests & away.keys():
            if now - away[guest] >= RELOAD_SECONDS:
                for sent in self.challenges.sent_by(guest):
                    self.lapses.end_for_leaving(sent)
        self._away_since = {jid: since for jid, since in away.items() if jid in guests or now - since < RELOAD_SECONDS}
        self._free_seats(tables, now)
        self._close_deserted([table for table in tables if table.parent is None], now)

    def _free_seats(self, tables: list[Table], now: float) -> None:
        """Unseats those who waited for a live game and have gone. At a private table, they may be sending its link."""
        for table in tables:
            if table.status == "waiting" and not table.terms.private:
                for player in table.players:
                    if player.gone_since is not None and now - player.gone_since >= RELOAD_SECONDS:
                        self.table_offers.lapse(table, player.jid, "gone")

    def _close_deserted(self, tables: list[Table], now: float) -> None:
        """Closes the tables that their guests have left.

        One between guests who can return is left to its clocks. Of those with one such guest, the latest are kept.
        """
        left_at = {table: self._left_at(table, now) for table in tables}
        deserted = sorted((one for one in tables if now - left_at[one] >= DESERTED_SECONDS), key=left_at.__getitem__)
        kept = {*[table for table in deserted if _can_return(table) == 1][-MOST_KEPT_TABLES:]}
        for table in deserted:
            if table not in kept and _can_return(table) < 2:
                with suppress(Refusal), self.changes.changing(table):
                    table.call_off(now, "deserted")

    def _left_at(self, table: Table, now: float) -> float:
        """When the last guest left a table. It is `now` while one is there, or an account has a seat."""
        people = (player for player in table.players if not player.house)
        return max((self._away_since.get(one.jid, now) if one.guest else now for one in people), default=now)


def _can_return(table: Table) -> int:
    """How many of a table's guests can log in again."""
    return sum(player.guest and player.jid.startswith(RETURNING_PREFIX) for player in table.players)
