"""A fast path for the commonest request of a busy hall: a move, from the device that made the player's last one.

It takes only a move about which the dispatcher and the interpreter would have nothing to decide, and leaves all else to
them. A test checks that the hall says and stores the same with it as without it.
"""

from dataclasses import dataclass

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.questions import Questions
from arbiter.commands.seat_actions import digest_by_id, digest_by_seq
from arbiter.hall.presence import Presence
from arbiter.hall.topology import Topology
from arbiter.inbound.admission import CALLS, MOST_CHARACTERS
from arbiter.inbound.dispatcher import Dispatcher
from arbiter.inbound.repeats import RepeatFilter
from arbiter.live.changes import TableChanges
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.live.secrecy import Secrecy
from arbiter.live.view_budget import ViewBudget
from arbiter.lobby.sanctions import Sanctions
from arbiter.players.language_wishes import LanguageWishes
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.player_contact import Contact
from arbiter.tournaments.registry import Registry
from components.runtime.allowances import Allowances
from components.runtime.languages import Languages
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal


@dataclass(eq=False)
class DirectMoves:
    time: HallTime
    limits: Allowances
    languages: Languages
    language_wishes: LanguageWishes
    tables: TableIndex
    current: CurrentTables
    topology: Topology
    changes: TableChanges
    view_budget: ViewBudget
    secrecy: Secrecy
    sanctions: Sanctions
    presence: Presence
    registry: Registry
    questions: Questions
    catalogue: Catalogue
    repeats: RepeatFilter
    dispatcher: Dispatcher

    def play_act(self, contact: Contact, id: str, words: str, seq: int | None) -> bool:
        """Plays a program's words at the table with this id, or raises a `Refusal`. False if it leaves them alone."""
        table, player, now = self.tables.own(id), contact.player, self.time.now()
        if (
            not (table and seq == table.state.seq)
            or (seat := self._seat_to_move(table, contact, player, words, now)) is None
            or (contact.details and self.languages.of(player))  # A person's words may be in their language.
            or not self.limits.charge_if_allowed(CALLS, player)
        ):
            return False
        self.presence.see(contact.jid)
        self.view_budget.check_change(table, player)
        request = digest_by_seq(player, table.state.seq, words)
        with self.changes.changing(table):
            try:
                table.act(seat, words, now, seq=seq, typed=False, request=request)
            except Refusal as refusal:
                raise self.secrecy.screened(table, contact, refusal) from None
            table.unsaved.by = seat
            if table.state.seq != seq:
                table.remember(request)
        return True

    def play_typed(self, contact: Contact, id: str | None, words: str, message: Stanza) -> bool:
        """As `play_act`, for a chat message that is nothing but these words. With no id, it was sent to `play@`."""
        player, now = contact.player, self.time.now()
        table = self.tables.own(id) if id else self._only_table(player)
        if not (table and message.id) or (seat := self._seat_to_move(table, contact, player, words, now)) is None:
            return False
        action = words
        if not self.languages.stays_english(player, message.language):
            self.language_wishes.hear(contact, message.language)
            if not self.languages.is_ready(player):
                return False
            if language := self.languages.of(player):
                action = table.game.in_english(words, language, typed=True, in_room=False)
        if not (table.game.understands(action) and self.limits.charge_if_allowed(CALLS, player)):
            return False
        self.presence.see(contact.jid)
        self.registry.reach(contact)
        if self.repeats.has_seen(contact.jid, message.id, words):
            return True
        if not id:
            self.current.attend(player, table)
        if (request := digest_by_id(contact.jid, message.id, action)) not in table.state.requests:
            self.view_budget.check_change(table, player)
            with self.changes.changing(table):
                table.act(seat, action, now, seq=None, typed=True, request=request)
                table.unsaved.by = seat
                table.remember(request)
        return True

    def _seat_to_move(self, table: Table, contact: Contact, player: str, words: str, now: float) -> int | None:
        """The sender's seat, if it is their turn, and nothing stands between these words and the game."""
        if not (table.play and words.isalnum() and len(words) <= MOST_CHARACTERS):
            return None
        for seat in table.play.turns:
            if (seated := table.state.seats[seat]) and (seated.contact is contact or seated.contact == contact):
                break
        else:
            return None
        is_held_up = (
            now >= self.time.time_of(table.id)
            or not self.dispatcher.is_ready_for(player)
            or self.questions.stands_with(contact)
            or self.sanctions.holds("ban", player)
            or self.catalogue.admins.has(words)
        )
        return None if is_held_up else seat

    def _only_table(self, player: str) -> Table | None:
        """A player's current table, if they are known to sit at no other."""
        if not (self.topology.knows_all_seats and self.dispatcher.is_ready_for(player)):
            return None
        tables = self.tables.open_of(player)
        return self.tables.own(tables[0].id) if len(tables) == 1 and tables[0].id == self.current.id(player) else None
