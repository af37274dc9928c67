"""Decides whether words are a command, an action at one of the caller's tables, or talk."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arbiter.cluster.forwarding import Forwarding
from arbiter.commands.catalogue import Catalogue
from arbiter.commands.definition import Answer, Command, first_word
from arbiter.commands.questions import Questions
from arbiter.commands.seat_actions import SeatActions, late
from arbiter.commands.table_choice import TableChoice
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.inbound.suggestions import not_understood
from arbiter.inbound.table_naming import read_named_tables
from arbiter.inbound.talk_or_command import is_talk
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.sanctions import Sanctions, banned
from arbiter.table import ids
from tablehall import Notice, Refusal

OLDEST_COMMAND_SECONDS = 300


@dataclass(eq=False)
class Interpreter:
    sanctions: Sanctions
    tables: TableIndex
    challenges: Challenges
    topology: Topology
    forwarding: Forwarding
    actions: SeatActions
    choice: TableChoice
    questions: Questions
    catalogue: Catalogue
    budget: WorkBudget

    def interpret(self, call: Call) -> Callable[[], Answer] | None:
        """What the words ask to be done; None for talk in a room. Raises a `Refusal` for words that make no sense."""
        tables, vocabulary = self.tables, self.catalogue.everyones
        if dropped := self.questions.take_answer(call):
            return lambda: dropped
        if call.named is None and (call.table is None or " " in call.words):
            read_named_tables(call, tables.of(call.player), vocabulary)
        misuse = None
        found = self.catalogue.of(call.player).find(call.words)
        if self.sanctions.holds("ban", call.player) and not (found and found[0].despite_ban):
            raise banned()
        if found and found[0].yields_to_games and any(map(call.is_action_at, tables.of(call.player))):
            found = None
        if found and not is_talk(call, *found, tables.open_of(call.player), vocabulary):
            command, rest = found
            try:
                values = command.read(rest)
            except Refusal as refusal:
                misuse = refusal
            else:
                if call.age > OLDEST_COMMAND_SECONDS:
                    raise late()
                return partial(self._run, command, call, values)
        addressed = tables.get(call.table) if call.table else None
        if addressed and not (call.typed or misuse):
            return partial(self.actions.act, call, addressed)
        # In a table's room a spectator's "e4" is talk, like any other guess.
        seated = [table for table in tables.of(call.player) if addressed in (None, table)]
        if fitting := [table for table in seated if call.is_action_at(table)]:
            return lambda: self.actions.act(call, self.choice.meant(call, "move", fitting.__contains__))
        if call.room:
            return None
        guess = partial(
            not_understood, call, tables.open_of(call.player), self.challenges.sent_to(call.player), vocabulary
        )
        raise misuse or self.budget.run(call.player, "unknown", guess)

    def needs_turns(self, call: Call) -> bool:
        """Whether the table that the words are for can depend on whose turn it is at each of the caller's."""
        found = self.catalogue.everyones.find(call.words)
        is_for_a_table = found[0].at_table if found else not ids.is_id(first_word(call.words)[0])
        return call.contact.chat and is_for_a_table and self.choice.needs_turns(call.player)

    def _run(self, command: Command, call: Call, values: list[object]) -> Answer:
        if command.in_lobby or (command.everywhere and not call.hops):
            self.topology.require_lobby()
        seated_at = [table.id for table in self.tables.open_of(call.player)]
        for_own_table = bool(seated_at) and all(value is None or value in seated_at for value in values)
        work = partial(command.run, call, *values)
        answer = self.budget.run(call.player, command.name, work, for_own_table=for_own_table)
        if command.everywhere and self.topology.is_lobby:
            assert isinstance(answer, Notice)
            return self.forwarding.repeat_on_shards(call, answer)
        return answer
