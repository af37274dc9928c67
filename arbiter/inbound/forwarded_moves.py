"""A shortcut at the lobby of a cluster: it forwards a typed move to the player's game without reading the database.

The lobby goes by its last survey of the player. The shard checks that the game is still its own and in play, and
otherwise turns the move back untried, so that it takes the full path. If you add a rule for typed moves to the
interpreter or to the choice of a table, make `_move_in` leave those moves to the full path.
"""

from dataclasses import dataclass

from arbiter.cluster.caller_surveys import CallerSurveys
from arbiter.cluster.forwarding import Forwarded, Forwarding
from arbiter.commands.questions import Questions
from arbiter.commands.table_choice import TableChoice
from arbiter.hall.call import Call
from arbiter.inbound.parser import Meaning, Parser
from arbiter.inbound.short_names import NotLookedUp
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.lobby.sanctions import Sanctions
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc, moving
from arbiter.table import AnyTable
from components.runtime.languages import Languages
from components.runtime.refusals import CodedRefusal, code_of
from tablehall import Notice, Refusal

_TURNED_BACK = "turned-back"


class NeedsSurvey(Exception):
    """The call must take the full path. It has not been done."""


@dataclass(eq=False)
class ForwardedMoves:
    languages: Languages
    arbiters: Arbiters
    rpc: Rpc
    sanctions: Sanctions
    tables: TableIndex
    current: CurrentTables
    caller_surveys: CallerSurveys
    forwarding: Forwarding
    questions: Questions
    choice: TableChoice
    parser: Parser

    async def forward(self, call: Call) -> Notice | None:
        """At the lobby, has a shard play a move, and returns its answer. Raises `NeedsSurvey` for any other call."""
        if (table := self._game_of(call)) is None or (move := self._move_in(call, table)) is None:
            raise NeedsSurvey
        self.questions.take_answer(call)  # A move answers no question, but interrupts one.
        self.current.attend(call.player, table)
        self.caller_surveys.prolong(call.player)
        try:
            return await self.forwarding.forward(call, table.owner, table.id, move, presumes_seat=True)
        except Refusal as refusal:
            if refusal.condition == "unavailable":
                self.caller_surveys.doubt(call.player)
            if code_of(refusal) == _TURNED_BACK:
                raise NeedsSurvey from None
            raise

    def turn_back(self, origin: str, note: Forwarded) -> bool:
        """At a shard, turns back a move that the lobby was wrong to send here, and returns whether it has."""
        if not note.presumes_seat:
            return False
        table = self.tables.own(note.table or "")
        if is_wrong := not (table and table.status == "playing" and note.contact.player in table.seated):
            self.rpc.answer(origin, note.ticket, CodedRefusal("unavailable", _TURNED_BACK, moving().text))
        return is_wrong

    def _game_of(self, call: Call) -> AnyTable | None:
        """The table that gets the caller's moves whoever's turn it is, if they have one, and their survey holds."""
        if not self.caller_surveys.holds(player := call.player) or self.choice.needs_turns(player):
            return None
        table = self.tables.get(self.current.id(player) or "")
        return table if table and table.status == "playing" and table.owner in self.arbiters.living else None

    def _move_in(self, call: Call, table: AnyTable) -> str | None:
        """The words in English, if they are plainly an action at this table."""
        if not call.typed or call.hops or call.table or call.room or call.is_reply or call.replaces is not None:
            return None
        if self.sanctions.holds("ban", call.player):
            return None
        call.own_language = self.languages.of(call.player)
        if not call.is_action_at(table, call.words):  # This spares a command a second parsing.
            return None
        try:
            meaning = self.parser.parse(call, call.words)
        except NotLookedUp:
            return None
        if isinstance(meaning, Meaning) and meaning.named is None and table in meaning.fitting:
            return meaning.words
        return None
