"""Which of the caller's tables their words are for: the one that they name, or else the current one. In doubt, asks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from arbiter.commands.paging import first_few
from arbiter.commands.questions import Questions
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.table import AnyTable
from arbiter.table.advice_text import FIND_A_GAME
from tablehall import Refusal, Text
from tablehall.wire import address

NOT_AT_A_TABLE = Text("You are not at a table.").with_advice(FIND_A_GAME)

Fits = Callable[[AnyTable], bool]
Purpose = Literal["move", "chips", "any-table", "talk"]
"""A `move`, or a command about `chips`, goes to the current table of a game that it fits. Words such as `resign` suit
`any-table`, so they go only to the table that the player used last. So does `talk`, even if that table has finished.
"""


@dataclass(eq=False)
class TableChoice:
    tables: TableIndex
    current: CurrentTables
    topology: Topology
    questions: Questions

    def meant(self, call: Call, purpose: Purpose, fits: Fits = lambda _: True) -> AnyTable:
        """The table for words that change something. Raises a `Refusal` if there is none, or to ask which is meant."""
        if addressed := self._addressed(call):
            return addressed
        fitting = [table for table in call.named or self.tables.of(call.player) if fits(table)]
        if not (unfinished := [table for table in fitting if table.status != "finished"]):
            return self._last_ended(fitting)
        self.topology.require_lobby()
        unfinished.sort(key=lambda table: _urgency(table, call.player), reverse=True)
        id = self._current_id(call, purpose, fitting)
        current = next((table for table in fitting if table.id == id), None)
        if call.named == []:
            raise self.question(call, unfinished)
        if id is None:
            current = self._only(call, unfinished)
        elif current is None or (current.status == "finished" and purpose != "talk"):
            raise self.question(call, unfinished, self._what_became_of(call.player, id))
        elif rivals := [table for table in unfinished if self._is_rival(call, purpose, table, current)]:
            raise self.question(call, [*rivals, *(table for table in unfinished if table not in rivals)])
        self.current.attend(call.player, current)
        return current

    def likeliest(self, call: Call) -> AnyTable:
        """The table for words that only look at it, and so never need a question. Raises a `Refusal` for none."""
        if addressed := self._addressed(call):
            return addressed
        mine, id = call.named or self.tables.of(call.player), self.current.id(call.player)
        if current := next((table for table in mine if table.id == id), None):
            return current
        unfinished = [table for table in mine if table.status != "finished"]
        return max(unfinished, key=lambda table: _urgency(table, call.player), default=None) or self._last_ended(mine)

    def question(self, call: Call, tables: Sequence[AnyTable], cause: Text | None = None) -> Refusal:
        """Asks whether the call is for the first of these tables, and names the others."""
        self.questions.ask(call, call.words, tables)
        first, *others = tables
        asked = Text('Is "{words}" for {table}?', words=call.words, table=describe(first, call.player))
        if call.room or not call.typed:  # In a room "yes" is talk.
            advice = Text('If so, type "{id} {words}".', id=first.id, words=call.words)
        else:
            advice = Text('Type "yes" or "no".')
        if others:
            each = [Text("{id} is {table}", id=table.id, table=describe(table, call.player)) for table in others]
            rest = Text("For another table, name it or its opponent: {tables}.", tables=first_few("; ", each))
            advice = Text.joined(" ", (advice, rest))
        return Refusal("ambiguous", Text.joined(" ", (cause, asked)).with_advice(advice))

    def needs_turns(self, player: str) -> bool:
        """Whether a choice among the player's tables can depend on whose turn it is at each."""
        unfinished, id = self.tables.open_of(player), self.current.id(player)
        live = [table.id for table in unfinished if table.is_live]
        return len(unfinished) > 1 and live != [id]

    def _addressed(self, call: Call) -> AnyTable | None:
        if not call.table or (table := self.tables.get(call.table)) is None:
            return None
        if call.named and table.status != "finished" and self.topology.is_lobby:
            current = self.current.ids(call.player).get(table.terms.game)
            # One move in another game leaves the current one as it is, since its next move is about to follow.
            if call.is_confirmed or all(one.id != current for one in self.tables.open_of(call.player)):
                self.current.attend(call.player, table)
        return table

    def _current_id(self, call: Call, purpose: Purpose, fitting: Sequence[AnyTable]) -> str | None:
        """The id of the current table for these words. None if there is none, or if they name only others."""
        games = {table.terms.game for table in fitting}
        ids = [id for game, id in self.current.ids(call.player).items() if game in games]
        id = next(reversed(ids), None) if purpose in ("move", "chips") else self.current.id(call.player)
        return id if not call.named or any(table.id == id for table in call.named) else None

    def _only(self, call: Call, unfinished: Sequence[AnyTable]) -> AnyTable:
        """The only table, or the only live game, of someone who has no current table."""
        if len(likely := [table for table in unfinished if table.is_live] or unfinished) > 1:
            raise self.question(call, unfinished)
        return likely[0]

    def _is_rival(self, call: Call, purpose: Purpose, table: AnyTable, current: AnyTable) -> bool:
        """Whether the words may well be for another table than the current one. A program's never are."""
        if table is current or not call.contact.chat or (current.is_live and not table.is_live):
            return False
        is_waited_for = is_turn_of(table, call.player) and not is_turn_of(current, call.player)
        if purpose == "talk":
            is_spoken_to = _mentions(call, table) and not _mentions(call, current)
            return is_spoken_to or (is_waited_for and table.is_live and current.status != "finished")
        return (is_waited_for and purpose == "move") or self.current.has_asked_since(call.player, table)

    def _what_became_of(self, player: str, id: str) -> Text | None:
        """Why words cannot go to the current table, if that is because it has ended."""
        if (table := self.tables.get(id)) in self.tables.open_of(player):
            return None
        if table and table.status == "finished":
            return Text("Your game of {table} is over.", table=describe(table, player))
        return Text("Your last game is over.")

    def _last_ended(self, finished: Sequence[AnyTable]) -> AnyTable:
        if not finished:
            raise Refusal("not-found", NOT_AT_A_TABLE)
        return max(reversed(finished), key=lambda table: table.closed_at or 0)


def describe(table: AnyTable, player: str) -> Text:
    """A table as one of its players knows it, such as "chess 5+3 with ben"."""
    if not (others := address.names([one.jid for one in table.players if one.jid != player], player)):
        return table.terms.title
    return Text("{title} with {names}", title=table.terms.title, names=", ".join(others))


def _mentions(call: Call, table: AnyTable) -> bool:
    return any(call.names(table, word.rstrip("?")) for word in call.words.split()[1:])


def is_turn_of(table: AnyTable, player: str) -> bool:
    return table.seat_of(player) in table.to_act


def _urgency(table: AnyTable, player: str) -> tuple[bool, bool]:
    return is_turn_of(table, player), table.is_live
