"""Reads words as the manual writes them: a command or an action, with the tables and the people that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.definition import Command
from arbiter.commands.parameters import MOST_FRIENDS
from arbiter.commands.table.chip_table import takes_company
from arbiter.hall.call import Call
from arbiter.inbound.confidential import Confidential
from arbiter.inbound.short_names import ShortNames
from arbiter.inbound.table_naming import read_named_tables
from arbiter.inbound.talk_or_command import is_talk
from arbiter.live.index import TableIndex
from arbiter.table import AnyTable
from tablehall import Refusal, Text


class Meaning(NamedTuple):
    words: str
    """The command or the action alone, with every address in full."""
    named: list[AnyTable] | None
    """As in `Call`."""
    fitting: Sequence[AnyTable] = ()
    """The tables at which the words are an action."""
    command: Command | None = None
    values: Sequence[object] = ()
    namesakes: Mapping[str, str] | None = None
    """If a short name is in doubt, the words for each address that it may stand for. `words` has the first."""


@dataclass(eq=False)
class Parser:
    tables: TableIndex
    catalogue: Catalogue
    names: ShortNames
    confidential: Confidential

    def parse(self, call: Call, words: str) -> Meaning | Refusal | None:
        """What these words would mean in a call. A misused command gives its refusal, and any other words None.

        It changes nothing, so words can be tried. It may raise `NotLookedUp`.
        """
        named = call.named
        if named is None and (call.table is None or " " in words):
            words, named = read_named_tables(call, words, self.tables.of(call.player), self.catalogue.everyones)
        id = named[0].id if named and len(named) == 1 else call.table
        addressed = self.tables.get(id) if id else None
        if found := self._find(call, words):
            command, rest = found
            if _is_left_to_games(command, rest) and (action := self._action(call, words, named, addressed)):
                return action
            try:
                return self._command(call, words, named, command, rest)
            except Refusal as misuse:
                return self._action(call, words, named, addressed) or misuse
        if addressed and not call.typed:  # Whatever a program sends to a table is for its game to judge.
            return Meaning(call.in_english_at(addressed, words), named, (addressed,))
        return self._action(call, words, named, addressed)

    def _find(self, call: Call, words: str) -> tuple[Command, str] | None:
        found = self.catalogue.of(call.player).find(words)
        if found and call.room and found[0].is_confidential and not self.confidential.meant(call.player, words):
            return None
        if found and is_talk(call, *found, self.tables.open_of(call.player), self.catalogue.everyones):
            return None
        return found

    def _action(
        self, call: Call, words: str, named: list[AnyTable] | None, addressed: AnyTable | None
    ) -> Meaning | None:
        # In a table's room a spectator's "e4" is talk, like any other guess.
        seated = (table for table in self.tables.of(call.player) if addressed in (None, table))
        fitting: dict[str, list[AnyTable]] = {}
        for table in seated:
            if (action := call.action_at(table, words)) is not None:
                fitting.setdefault(action, []).append(table)
        # Where two games read a language's words differently, the player must name the table.
        english = next(iter(fitting)) if len(fitting) == 1 else words
        return Meaning(english, named, fitting[english]) if english in fitting else None

    def _command(self, call: Call, words: str, named: list[AnyTable] | None, command: Command, rest: str) -> Meaning:
        """Raises a `Refusal` if the rest does not fit the command."""
        if command.with_chips and not any(map(takes_company, self.tables.open_of(call.player))):
            advice = Text('Type "open poker private" to host one.')
            raise Refusal("not-found", Text("You are not at a table with chips.").with_advice(advice))
        if rest and command.parameters and command.parameters[0].several:
            return self._with_several_names(call, named, command, rest)
        takes_a_name = bool(command.parameters and command.parameters[0].among)
        if takes_a_name and (full := self.names.with_guests_address(rest)) != rest:
            words, rest = f"{command.name} {full}", full
        parts = list(command.split(rest))
        for at, (parameter, word) in enumerate(parts):
            if parameter.among and word and (found := self.names.find(call, word, parameter)).addresses:
                rests = {jid: _joined([part for _, part in parts], at, jid) for jid in found.addresses}
                choices = {jid: f"{command.name} {rest}" for jid, rest in rests.items()}
                first = found.addresses[0]
                if found.is_sure:  # A later parameter may be a short name too.
                    return self._command(call, choices[first], named, command, rests[first])
                return Meaning(choices[first], named, (), command, command.read(rests[first]), choices)
        return Meaning(words, named, (), command, command.read(rest))

    def _with_several_names(self, call: Call, named: list[AnyTable] | None, command: Command, rest: str) -> Meaning:
        """One question asks about all the names that are in doubt."""
        names, doubtful = self.names.listed(rest), dict[int, Sequence[str]]()
        for at, name in enumerate(names[:MOST_FRIENDS]):
            if (found := self.names.find(call, name, command.parameters[0])).addresses:
                names[at] = found.addresses[0]
                doubtful |= {} if found.is_sure else {at: found.addresses}
        words = f"{command.name} {' '.join(names)}"
        choices = {", ".join(names[at] for at in doubtful): words} if doubtful else None
        if len(doubtful) == 1:
            [(at, addresses)] = doubtful.items()
            choices = {jid: f"{command.name} {_joined(names, at, jid)}" for jid in addresses}
        return Meaning(words, named, (), command, command.read(" ".join(names)), choices)


def _is_left_to_games(command: Command, rest: str) -> bool:
    """Whether a game's action comes before this command. It does in "block high", though High may be a name."""
    has_a_name = any(parameter.among for parameter in command.parameters) and rest[-1:].isalpha() and "@" not in rest
    return command.yields_to_games or has_a_name


def _joined(parts: Sequence[str], at: int, word: str) -> str:
    """The parts in a row, with a word in place of one of them."""
    return " ".join(filter(None, (*parts[:at], word, *parts[at + 1 :])))
