"""Ends what guests have begun and may no longer do, when the club takes a right from them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, Restore
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.lapses import Lapses
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.store.hall_time import HallTime
from arbiter.table.player_contact import Contact
from components.runtime.config.settings import Settings
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal, Text

HAND_SECONDS = 0.1  # Less than poker's shortest pause between two hands.
ADOPTION_SECONDS = 30  # A shard may since have been given a table at which a guest sits.


@dataclass(eq=False)
class GuestSweep(Feature):
    settings: Settings
    time: HallTime
    audiences: Audiences
    router: Router
    tables: TableIndex
    changes: TableChanges
    challenges: Challenges
    lapses: Lapses
    guest_rights: GuestRights

    def __post_init__(self) -> None:
        self.settings.on_change(self._sweep_if_restricted)

    def load(self, connection: Connection) -> Restore:
        return self._sweep_if_restricted

    def _sweep_if_restricted(self, seconds: float = 0) -> None:
        """Leaves the work to an alarm, which rings only while the hall can store it."""
        if "play" not in self.settings.guests.rights:
            self.time.set_alarm("guests", self.time.now() + seconds, self._sweep)

    def _sweep(self) -> None:
        if "play" in self.settings.guests.rights:
            return
        self._end_challenges()
        for table in self.tables.unfinished:
            self._unseat(table.id)
        if not self.settings.guests.enter:
            self._empty_rooms()
        self._sweep_if_restricted(ADOPTION_SECONDS)

    def _end_challenges(self) -> None:
        lapsed = Text("Guests can no longer play here, so that challenge has lapsed.")
        for sent in self.challenges:
            if self.settings.is_guest(sent.sender):
                self.lapses.withdraw(sent, lapsed)
                self._tell(sent.contact, sent.id)
            elif sent.opponent and self.settings.is_guest(sent.opponent):
                self.lapses.withdraw(sent, self.guest_rights.explain("play"))
                self.router.tell(sent.contact, Notice.of("expired", lapsed, id=sent.id))

    def _unseat(self, id: str) -> None:
        """Stands up the guests who wait for a game. A cash table has no end, so there they finish only their hand."""
        if "play" in self.settings.guests.rights or (table := self.tables.own(id)) is None:
            return
        is_cash = table.terms.kind == "cash"
        for guest in [player for player in table.players if player.guest and not player.leaving]:
            if table.status == "finished" or (seat := table.seat_of(guest.jid)) is None:
                continue
            if is_cash and table.live and table.is_dealt_in(seat):
                self.time.set_alarm(("guests", id), self.time.now() + HAND_SECONDS, partial(self._unseat, id))
            elif is_cash or table.status == "waiting":
                with suppress(Refusal), self.changes.changing(table):
                    table.stand(seat, self.time.now())
                self._tell(guest.contact, table.id)

    def _empty_rooms(self) -> None:
        text = self.guest_rights.explain("enter")
        for room in self.audiences.rooms:
            for device in [one for one in self.audiences.of(room) if not self.guest_rights.lets_into(one, room)]:
                self.audiences.leave(room, device)
                self.router.to_rooms(room_notes.Deny(room=room, jid=device, text=text), device)

    def _tell(self, guest: Contact, id: str) -> None:
        self.router.tell(guest, Notice.of("expired", self.guest_rights.explain("play"), id=id))
