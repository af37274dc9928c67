"""Decides whether words are a command, an action at one of the caller's tables, or talk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arbiter.cluster.forwarding import Forwarding
from arbiter.commands.catalogue import Catalogue
from arbiter.commands.definition import Answer, Command, first_word
from arbiter.commands.questions import ONLY_LOOK, Questions
from arbiter.commands.seat_actions import SeatActions, late
from arbiter.commands.table_choice import TableChoice
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.inbound.confidential import Confidential
from arbiter.inbound.parser import Meaning, Parser
from arbiter.inbound.rephrasing import Rephrased, Rephraser
from arbiter.inbound.room_hints import RoomHints
from arbiter.inbound.suggestions import Suggestions
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.index import TableIndex
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.sanctions import Sanction, Sanctions
from arbiter.table import AnyTable, ids
from components.runtime.allowances import Allowances
from components.runtime.languages import Languages
from components.runtime.rate_limits import Rate
from tablehall import Notice, Refusal, Text

OLDEST_COMMAND_SECONDS = 300
PHRASES = Rate("phrases", 20, 10), Rate("phrases-an-hour", 600, 3600)  # A bot may ask "How can I help?" for ever.


class RoomTalk(NamedTuple):
    """Words that are for the others in a room."""

    hint: Notice | None = None
    """What their speaker alone is told."""


@dataclass(eq=False)
class Interpreter:
    limits: Allowances
    languages: Languages
    sanctions: Sanctions
    guest_rights: GuestRights
    tables: TableIndex
    topology: Topology
    forwarding: Forwarding
    actions: SeatActions
    choice: TableChoice
    questions: Questions
    catalogue: Catalogue
    confidential: Confidential
    parser: Parser
    rephraser: Rephraser
    suggestions: Suggestions
    hints: RoomHints
    budget: WorkBudget

    def interpret(self, call: Call) -> Callable[[], Answer] | RoomTalk:
        """What the words ask to be done. Raises a `Refusal` for words that make no sense, or `NotLookedUp`."""
        if (call.typed or call.contact.details) and not call.hops:
            call.own_language = self.languages.of(call.player)
        if call.room and (settled := self._settle_in_room(call)):
            return settled
        if dropped := self.questions.take_answer(call):
            return lambda: dropped
        if ban := self.sanctions.covering("ban", call.player):
            self._check_open_to_the_banned(call, ban)
        if not call.typed and call.table and (table := self.tables.get(call.table)) and self._is_for_the_game(call):
            return self._from_move_box(call, table) if call.own_language else partial(self.actions.act, call, table)
        if isinstance(meaning := self.parser.parse(call, call.words), Meaning):
            return self._work(call, meaning)
        is_as_written = call.hops or (call.table and not call.typed)
        rephrased = None if is_as_written else self._rephrase(call)
        if isinstance(rephrased, Rephrased) and rephrased.is_sure:
            if rephrased.is_answer and call.answers_talk:
                text = Text("That answers someone's talk, so nothing was done, and nobody else saw it.")
                raise Refusal("ambiguous", text.with_advice(Text('Type "say {words}" to tell them.', words=call.words)))
            call.is_answer = rephrased.is_answer
            return self._work(call, rephrased.meaning)
        if call.room:
            return RoomTalk(self.hints.hint(call, meaning, rephrased if isinstance(rephrased, Refusal) else None))
        unsure, misuse = (None, rephrased) if isinstance(rephrased, Refusal) else (rephrased, meaning)
        if is_as_written and misuse:
            raise misuse
        raise self.budget.run(call.player, "unknown", partial(self.suggestions.refusal, call, unsure, misuse))

    def _from_move_box(self, call: Call, table: AnyTable) -> Callable[[], Answer]:
        """The work for words that a person's browser has sent to a table, which may be in their language."""
        if (action := call.action_at(table, call.words)) is not None:
            call.words = action
        elif meaning := self.rephraser.own_command(call):
            return self._work(call, meaning)
        return partial(self.actions.act, call, table)

    def _settle_in_room(self, call: Call) -> Callable[[], Answer] | RoomTalk | None:
        """Settles words that are marked as talk, or meant as a confidential command. None for all others."""
        words = call.words if call.quote is None else call.quote
        if meant := self.confidential.meant(call.player, words):
            meaning = None if call.quote is not None else self.parser.parse(call, words)
            if isinstance(meaning, Meaning) and (meaning.command is meant or not call.confidential_only):
                return None  # It is the command, or else another that is spelt nearly alike.
            raise self.confidential.refusal(meant, meaning if isinstance(meaning, Refusal) else None)
        if call.quote is not None:
            return RoomTalk()
        first, rest = first_word(words)
        if first.lower() == "say" and self.confidential.meant(call.player, rest):
            call.words = rest
            return RoomTalk()
        return RoomTalk() if call.confidential_only else None

    def needs_turns(self, call: Call) -> bool:
        """Whether the table that the words are for can depend on whose turn it is at each of the caller's."""
        if not (call.contact.chat and self.choice.needs_turns(call.player)):
            return False
        if (found := self.catalogue.everyones.find(call.words)) is None:
            return not ids.is_id(first_word(call.words)[0])
        return found[0].at_table or not found[0].takes(found[1])  # As "play Nf3", they may be a phrase.

    def _check_open_to_the_banned(self, call: Call, ban: Sanction) -> None:
        found = self.catalogue.everyones.find(call.words)
        if not (found and found[0].despite_ban):
            raise self.sanctions.refusal(ban)

    def _is_for_the_game(self, call: Call) -> bool:
        """Whether words that a program has sent to a table are no command, and name no other table."""
        names_a_table = " " in call.words and ids.is_id(first_word(call.words)[0])
        return not (names_a_table or self.catalogue.of(call.player).find(call.words))

    def _rephrase(self, call: Call) -> Rephrased | Refusal | None:
        """Reads phrases at a person's pace, and charges for it. A room has few, and its talk is never refused so."""
        rephrase = partial(self.rephraser.rephrase, call, call.words)
        if call.room:
            return rephrase()
        if not self.limits.spend_if_allowed(*((rate, call.player) for rate in PHRASES)):
            return None
        return self.budget.run(call.player, "phrases", rephrase, for_own_table=bool(self.tables.open_of(call.player)))

    def _work(self, call: Call, meaning: Meaning) -> Callable[[], Answer]:
        """Puts the words that were meant into the call, so that they are what is forwarded, and returns their work."""
        call.words = meaning.words
        if meaning.named is not None:
            call.name_tables(meaning.named)
        if meaning.command is None:
            if call.table and not call.typed:
                return partial(self.actions.act, call, meaning.fitting[0])
            return lambda: self.actions.act(call, self.choice.meant(call, "move", meaning.fitting.__contains__))
        if call.age > OLDEST_COMMAND_SECONDS:
            raise late()
        if meaning.command.name in ONLY_LOOK:
            self.questions.let_stand(call)
        if meaning.namesakes:
            raise self._who_is_meant(call, meaning.namesakes)
        return partial(self._run, meaning.command, call, meaning.values)

    def _who_is_meant(self, call: Call, namesakes: Mapping[str, str]) -> Refusal:
        """Asks whether a short name stands for the first of these addresses, each of which has its words."""
        self.questions.ask(call, call.words, choices=namesakes)
        first, *others = namesakes
        if call.room or not call.typed:  # In a room "yes" is talk.
            advice = Text('If so, type "{words}".', words=call.words)
        else:
            advice = Text('Type "yes" or "no".')
        if others:
            rest = Text("Or write another address: {addresses}.", addresses=", ".join(others))
            advice = Text.joined(" ", (advice, rest))
        return Refusal("ambiguous", Text("Do you mean {address}?", address=first).with_advice(advice))

    def _run(self, command: Command, call: Call, values: Sequence[object]) -> Answer:
        if self.guest_rights.is_shut_out(call.player) and not (command.despite_ban or command.at_the_door):
            raise self.guest_rights.refusal("enter")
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
