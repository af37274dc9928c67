"""What it means for their tables when people log out and in. Presence is a hint: it never ends a game by itself."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.live.changes import TableChanges
from arbiter.live.idle_tables import IdleTables
from arbiter.live.index import TableIndex
from arbiter.live.recaps import Recaps
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.departures import Departures
from arbiter.lobby.online import Online
from arbiter.outbound.player_routes import Router
from arbiter.store.hall_time import HallTime
from arbiter.table import OwnTable, Table
from arbiter.table.match import Match
from arbiter.table.state import Player
from components.runtime.allowances import Allowances
from components.runtime.rate_limits import Rate
from components.runtime.xmpp import login_notes
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

TOLD_DEPARTURES = Rate("departures", 10, 600)
ROUNDS = Rate("rounds-of-tables", 10, 60)
"""How often one player's coming and going is taken to their tables, each of which is then stored and sent again."""


@dataclass(eq=False)
class Presence(Feature):
    time: HallTime
    router: Router
    online: Online
    tables: TableIndex
    changes: TableChanges
    idle_tables: IdleTables
    recaps: Recaps
    departures: Departures
    challenges: Challenges
    limits: Allowances
    _knows_all: bool = False
    """Whether login's snapshot is complete, so that someone who is not online has really gone."""
    _unconfirmed: set[str] = field(default_factory=set)
    """The devices that login has been told of, and has not reported back yet."""
    _untold: set[str] = field(default_factory=set)
    """The players who come and go so often that their opponents were not told of it the last time."""

    def notes(self) -> NoteHandlers:
        return {login_notes.Online: self._hear_snapshot, login_notes.SnapshotEnd: self._hear_snapshot_end}

    def load(self, connection: Connection) -> Restore:
        def note_all_returns() -> None:
            for table in self.tables.unfinished:
                self.note_returns(table)
            outdated = (table for table in self.tables.idle if any(map(self._is_back, table.players)))
            self.idle_tables.with_loaded(outdated, self.note_returns)

        return note_all_returns

    def arrive(self, device: str) -> bool:
        """Logs a device in, and returns whether it was not known to be online."""
        if not self.online.log_in(device):
            return False
        missed = []
        for table, seat in self._seats_of(player := address.bare(device)):
            if table.player(seat).gone_since is not None:  # This never waits, or the opponent could claim.
                with suppress(Refusal):
                    self._return(table, seat, device)
            elif table.player(seat).missed == table.seq:
                missed.append((table, seat))
        if missed and self._may_go_round(player):
            for table, seat in missed:
                self.recaps.welcome_back(table, seat, device)
        self._untold.discard(player)
        self._at_idle_tables(device, self._is_back, self._return)
        return True

    def see(self, device: str) -> None:
        """Logs in a device that has typed a command or joined a room: ordinary clients cannot send direct presence."""
        if self.arrive(device):
            self.router.to_login(login_notes.Seen(jid=device))
            if address.local(device) and address.resource(device):  # Login reports no other.
                self._unconfirmed.add(device)

    def hear_login(self, device: str, online: bool) -> None:
        """Takes login's word that a device has logged in or out."""
        self._unconfirmed.discard(device)
        if online:
            self.arrive(device)
        else:
            self.depart(device)

    def depart(self, device: str) -> None:
        """Logs a device out. If it was its player's last, their seeks end and their opponents are told."""
        self.online.log_out(device)
        if (player := address.bare(device)) not in self.online:
            self.departures.note(player)
        if (seats := self._seats_of(player)) and self._may_go_round(player):
            self._count_departure(player)
            for table, seat in seats:
                with suppress(Refusal):
                    self._leave(table, seat, device)
        self._at_idle_tables(device, self._has_gone, self._leave)

    def note_returns(self, table: Table) -> None:
        """Marks as back those who returned while the table was not in memory, so that nobody can claim against them."""
        for seat, player in enumerate(table.seats):
            if player and self._is_back(player):
                with suppress(Refusal), self.changes.changing(table):
                    table.mark_gone(seat, None)

    def note_departures(self, table: Table) -> None:
        """Logs out at a table those who left while it was not in memory, or while the arbiter was down."""
        for seat, player in enumerate(table.seats if self._knows_all else ()):
            if player and self._has_gone(player):
                with suppress(Refusal):
                    self._leave_late(table, seat)

    def _at_idle_tables(
        self, device: str, is_due: Callable[[Player], bool], change: Callable[[Table, int, str], None]
    ) -> None:
        """Loads those of a player's idle tables at which a change of their presence is due, and makes it."""
        jid = address.bare(device)

        def seat_at(table: OwnTable) -> int | None:
            seat = table.seat_of(jid)
            return seat if seat is not None and table.status != "finished" and is_due(table.player(seat)) else None

        def change_if_still_due(table: Table) -> None:
            if (seat := seat_at(table)) is not None:
                with suppress(Refusal):
                    change(table, seat, device)

        due = (table for table in self.tables.idle_of(jid) if seat_at(table) is not None)
        self.idle_tables.with_loaded(due, change_if_still_due)

    def _may_go_round(self, player: str) -> bool:
        """Counts a round of a player's tables. If it must wait, one later round stands for all that is put off."""
        if self.time.is_set(alarm := ("presence", player)):
            return False
        if wait := self.limits.wait(ROUNDS, player):
            self.time.set_alarm(alarm, self.time.now() + wait, partial(self._catch_up, player))
        return not wait

    def _catch_up(self, player: str) -> None:
        """Makes a player's tables agree with who is online now, and shows them to the latest device if there is one."""
        if not self._may_go_round(player):
            return
        self._count_departure(player)
        for table, seat in self._seats_of(player):
            with suppress(Refusal):
                if self._has_gone(table.player(seat)):
                    self._leave_late(table, seat)
                if devices := self.online.devices(player):
                    self.recaps.welcome_back(table, seat, devices[-1])
        self._at_idle_tables(player, self._has_gone, lambda table, seat, _: self._leave_late(table, seat))

    def _count_departure(self, player: str) -> None:
        if player not in self.online and self.limits.wait(TOLD_DEPARTURES, player):
            self._untold = {player, *filter(self._seats_of, self._untold)}

    def _has_gone(self, player: Player) -> bool:
        """Whether the table counts a player as here, or writes to a device of theirs, when that is no longer so."""
        devices, device = self.online.devices(player.jid), player.contact.jid
        return (not devices and player.gone_since is None) or (device != player.jid and device not in devices)

    def _is_back(self, player: Player) -> bool:
        """Whether the table counts a player as gone, when that is no longer so."""
        return player.gone_since is not None and player.jid in self.online

    def _hear_snapshot(self, _: str, page: login_notes.Online) -> None:
        if page.first:
            self._knows_all = False
            self.online.clear()
            for device in self._unconfirmed:  # Login may have been down, or have sent this before it heard of them.
                self.online.log_in(device)
                self.router.to_login(login_notes.Seen(jid=device, just_now=False))
        self._unconfirmed.difference_update(page.jids)
        for device in page.jids:
            self.arrive(device)

    def _hear_snapshot_end(self, _login: str, _: login_notes.SnapshotEnd) -> None:
        self._knows_all = True
        for seeker in {challenge.sender for challenge in self.challenges if challenge.sender not in self.online}:
            self.depart(seeker)
        for table in self.tables.unfinished:
            self.note_departures(table)
        outdated = (table for table in self.tables.idle if any(map(self._has_gone, table.players)))
        self.idle_tables.with_loaded(outdated, self.note_departures)

    def _seats_of(self, player: str) -> list[tuple[Table, int]]:
        """Where a player sits at this arbiter's unfinished tables in memory."""
        own = (table for table in self.tables.open_of(player) if isinstance(table, Table))
        return [(table, seat) for table in own if (seat := table.seat_of(player)) is not None]

    def _leave(self, table: Table, seat: int, device: str) -> None:
        player = table.player(seat)
        gone = player.jid not in self.online and player.gone_since is None
        with self.changes.changing(table):
            if player.contact.jid == device:
                table.reach(seat, player.contact.offline(player.bot))
            if gone:
                table.mark_gone(seat, self.time.now())
        if gone and (wait := _claim_seconds(table, seat)):
            text = Text(
                '{name} has left. If they stay away for {seconds} s on their turn, you can type "claim".',
                name=table.names[seat],
                seconds=wait,
            )
            self._tell_others(table, seat, Notice.of("gone", text, seconds=wait))

    def _leave_late(self, table: Table, seat: int) -> None:
        """Logs out the device that a table still writes to."""
        self._leave(table, seat, table.player(seat).contact.jid)

    def _return(self, table: Table, seat: int, device: str) -> None:
        with self.changes.changing(table):
            table.mark_gone(seat, None)
        self.recaps.welcome_back(table, seat, device)
        if _claim_seconds(table, seat):
            self._tell_others(table, seat, Notice.of("returned", Text("{name} is back.", name=table.names[seat])))

    def _tell_others(self, table: Table, seat: int, notice: Notice) -> None:
        if table.player(seat).jid in self._untold:
            return
        notice.data.update(table=table.id, seat=seat)
        for player in table.players:
            if player is not table.player(seat):
                self.router.tell(player.contact, notice, table.id)


def _claim_seconds(table: Table, seat: int) -> int | None:
    """How long a seat may stay away before a claim. None if it is in no game that could be claimed."""
    return table.claim_seconds if isinstance(table, Match) and table.live and seat not in table.state.out else None
