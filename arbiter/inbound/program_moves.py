"""A fast path for the commonest request of a busy hall: a program's move, in answer to its table's latest state.

It takes only a move about which the dispatcher and the interpreter would have nothing to decide, and leaves all else to
them untouched. A test checks that the hall says and stores the same with it as without it.
"""

from dataclasses import dataclass

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.questions import Questions
from arbiter.commands.seat_actions import digest
from arbiter.hall.presence import Presence
from arbiter.inbound.admission import CALLS, MOST_CHARACTERS
from arbiter.inbound.dispatcher import Dispatcher
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.live.secrecy import Secrecy
from arbiter.live.view_budget import ViewBudget
from arbiter.lobby.sanctions import Sanctions
from arbiter.store.hall_time import HallTime
from arbiter.table.player_contact import Contact
from components.runtime.allowances import Allowances
from components.runtime.languages import Languages
from tablehall import Refusal


@dataclass(eq=False)
class ProgramMoves:
    time: HallTime
    limits: Allowances
    languages: Languages
    tables: TableIndex
    changes: TableChanges
    view_budget: ViewBudget
    secrecy: Secrecy
    sanctions: Sanctions
    presence: Presence
    questions: Questions
    catalogue: Catalogue
    dispatcher: Dispatcher

    def play(self, contact: Contact, id: str, words: str, seq: int | None) -> bool:
        """Plays words at the table with this id, or raises a `Refusal`. Returns False if it leaves them alone."""
        table = self.tables.own(id)
        if not (table and table.play and seq == table.state.seq and words.isalnum() and len(words) <= MOST_CHARACTERS):
            return False
        for seat in table.play.turns:
            if (player := table.state.seats[seat]) and (player.contact is contact or player.contact == contact):
                break
        else:
            return False
        if (
            (now := self.time.now()) >= self.time.time_of(id)
            or not self.dispatcher.is_ready_for(player.jid)
            or self.questions.stands_with(contact)
            or self.sanctions.holds("ban", player.jid)
            or self.catalogue.admins.has(words)
            or (contact.details and self.languages.of(player.jid))  # A person's words may be in their language.
            or not self.limits.charge_if_allowed(CALLS, player.jid)
        ):
            return False
        self.presence.see(contact.jid)
        self.view_budget.check_change(table, player.jid)
        request = digest(f"{player.jid} {seq}", words)
        with self.changes.changing(table):
            try:
                table.act(seat, words, now, seq=seq, typed=False, request=request)
            except Refusal as refusal:
                raise self.secrecy.screened(table, contact, refusal) from None
            table.unsaved.by = seat
            if table.state.seq != seq:
                table.remember(request)
        return True
