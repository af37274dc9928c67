"""Shows a table again after a reconnection: the player's, the arbiter's, or that of a component between them.

Everyone gets the state. Only someone who may have missed its words gets the board again. In a live game, whoever is to
act is told so in brief.
"""

import logging
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

from arbiter.feature import Feature, NoteHandlers
from arbiter.live.idle_tables import IdleTables
from arbiter.live.index import TableIndex
from arbiter.live.letters import Letters, inbox_of
from arbiter.live.receipts import Receipts
from arbiter.live.secrecy import Secrecy
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.outbound.message_types import RoomUpdate, Showing
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.rpc import Rpc
from arbiter.table import IdleTable, OwnTable, Table
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from components.runtime.allowances import Allowances
from components.runtime.rate_limits import Rate
from components.runtime.xmpp.room_notes import Undelivered
from tablehall import Refusal, State, Text
from tablehall.wire import address

log = logging.getLogger(__name__)

BOUNCES = Rate("bounces", 60, 60)  # Anyone can forge one about themselves.

Seated = list[tuple[OwnTable, Player]]


@dataclass(eq=False)
class Recaps(Feature):
    limits: Allowances
    audiences: Audiences
    router: Router
    outbox: Outbox
    rpc: Rpc
    tables: TableIndex
    updates: Updates
    view_budget: ViewBudget
    letters: Letters
    secrecy: Secrecy
    receipts: Receipts
    idle_tables: IdleTables
    _resent: WeakKeyDictionary[Table, dict[str, int]] = field(default_factory=WeakKeyDictionary)
    """By account, the `seq` of the words that were last sent again after a bounce. One loss can bring many."""
    _bypassed: WeakKeyDictionary[Table, int] = field(default_factory=WeakKeyDictionary)
    """The last `seq` that a table's spectators were sent before rooms went away."""

    def notes(self) -> NoteHandlers:
        return {Undelivered: self.hear_undelivered}

    def show(self, seated: Seated, doubt: float = 0) -> None:
        """Shows these players their tables. `doubt` is for how many seconds their route may have lost things.

        Idle tables are left out, since none of their players lacks their words or follows their states.
        """
        in_memory = ((table, player) for table, player in seated if isinstance(table, Table))
        for table, player, is_owed in [(*one, self.receipts.is_owed(*one, doubt)) for one in in_memory]:
            try:
                self._show(table, player, player.contact, is_owed)
            except Exception:
                log.exception("Table %s cannot be shown.", table.id)

    def show_all(self, tables: Iterable[Table], doubt: float = 0) -> None:
        """As `show`, for all who sit at these tables."""
        self.show([(table, player) for table in tables for player in table.players], doubt)

    def show_missed(self, seated: Iterable[tuple[Table, Player]]) -> None:
        """Shows these players their tables in words, which they are known to lack."""
        for table, player in seated:
            self._show(table, player, player.contact, is_owed=True)

    def show_new(self, table: Table) -> None:
        """Shows its players a table that the lobby has opened for this shard, and so has not shown them."""
        is_owed = not table.terms.correspondence or table.state.told != table.seq
        for player in table.players:
            self._show(table, player, player.contact, is_owed)

    def show_endings(self, tables: Iterable[Table], doubt: float) -> None:
        """Shows finished tables to those who read words, and may not have been told the result."""
        readers = ((table, one) for table in tables for one in table.players if self._reads(table, one))
        self.show([one for one in readers if self.receipts.is_owed(*one, doubt)], doubt)

    def welcome_back(self, table: Table, seat: int, device: str) -> None:
        """Shows a table to the device on which a player has come back."""
        player = table.player(seat)
        with suppress(Refusal):
            self.view_budget.charge_view(table, player.jid)
            self._show(table, player, replace(player.contact, jid=device), self.receipts.is_owed(table, player))

    def note_bypass(self, tables: Iterable[Table]) -> None:
        """Is told that the spectators of these tables get nothing, until rooms says again who is there."""
        for table in tables:
            self._bypassed.setdefault(table, table.seq)

    def show_occupants(self, table: Table, devices: Collection[str]) -> None:
        """Shows a table to those who have stayed in its room over a restart. Its players were reached directly."""
        has_changed = self._bypassed.pop(table, table.seq) != table.seq
        behind = {device for device in devices if has_changed and address.bare(device) not in table.seated}
        if behind:
            self.updates.show_in_room(table, behind)
        if others := [device for device in devices if device not in behind]:
            self.outbox.send(self.updates.states_in_room(table, others))

    def hear_undelivered(self, sender: str, note: Undelivered) -> None:
        """Acts on words that have bounced: a device's go to its account, and an account's wait for its next login."""
        account = address.bare(note.jid)
        if self.limits.wait(BOUNCES, account):
            return
        if isinstance(table := self.tables.get(note.table), Table):
            self._make_up_for(note, table)
        elif isinstance(table, IdleTable):
            if account in table.seated:
                self.idle_tables.with_loaded([table], partial(self._make_up_for, note))
        elif sender not in self.router.arbiters.others:  # The lobby passes on the shards' updates.
            self.rpc.notify_others(note)

    def _make_up_for(self, note: Undelivered, table: Table) -> None:
        account = address.bare(note.jid)
        if (seat := table.seat_of(account)) is not None:
            player, resent = table.player(seat), self._resent.setdefault(table, {})
            if note.jid == account:
                self.receipts.note_missed(table, player)
            elif player.contact.chat and player.contact.jid in (note.jid, account) and resent.get(account) != table.seq:
                resent[account] = table.seq
                self._tell(table, player, inbox_of(player))

    def _reads(self, table: Table, player: Player) -> bool:
        return player.contact.chat or self.letters.is_for(table, player)

    def _show(self, table: Table, player: Player, contact: Contact, is_owed: bool) -> None:
        if self.secrecy.guards(table.game, player.jid):
            self._show_guarded(table, player, contact, is_owed)
            return
        if not (is_owed and contact.chat):
            detailed = contact.details or contact.jid in self.audiences.of(table.id)
            state = self.updates.state(table, table.seat_of(player.jid), detailed=detailed)
            self._send_state(table, contact, state, self._brief(table, contact, state))
        if is_owed and self._reads(table, player):
            self._tell(table, player, contact)

    def _show_guarded(self, table: Table, player: Player, contact: Contact, is_owed: bool) -> None:
        """As `_show`, for someone whose secrets go only to their encrypted chat."""
        seat, is_in_room = table.seat_of(player.jid), contact.jid in self.audiences.of(table.id)
        if is_owed or (not table.terms.correspondence and (seat in table.to_act or table.status == "finished")):
            self._tell(table, player, contact)
        elif is_in_room or not contact.chat:
            self._send_state(
                table, contact, self.updates.state(table, seat, detailed=contact.details or is_in_room), None
            )

    def _brief(self, table: Table, contact: Contact, state: State) -> Text | None:
        """The latest news and the status, for someone in chat who must act in a live game, or whose game has ended."""
        if table.terms.correspondence or not contact.chat or not (state.my_turn or table.status == "finished"):
            return None
        return self.updates.brief(table, state, contact.player)

    def _tell(self, table: Table, player: Player, contact: Contact) -> None:
        """Sends the whole table in words. For a player who acts by IQ, that is a letter."""
        if player.contact.chat or self.secrecy.guards(table.game, player.jid):
            self.updates.show(table, contact)
        elif body := self.updates.letter(table, table.seats.index(player), fresh=False):
            self.outbox.send(self.letters.write(table, player, body))
        self.receipts.note_told_again(table, player)

    def _send_state(self, table: Table, contact: Contact, state: State, body: Text | None) -> None:
        if contact.jid in self.audiences.of(table.id):
            showings = [Showing([contact.jid], state, body)]
            self.outbox.send(RoomUpdate(self.router.addresses.rooms, table.id, showings, table.in_game))
        elif body or not self._takes_only_words(contact):
            self.outbox.send(self.router.update(replace(contact, chat=bool(body)), state, body))

    def _takes_only_words(self, contact: Contact) -> bool:
        """An inbox keeps only what a person reads, and OMEMO carries nothing else."""
        return contact.chat and (contact.jid == contact.player or self.secrecy.is_encrypted(contact))
