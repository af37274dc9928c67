"""The answer to words that are not done, with a guess at what was meant. A guess is only offered, and `yes` takes it.

Every guess has been parsed, so it is a command or an action, as the words that failed were not.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.questions import Questions
from arbiter.hall.call import Call
from arbiter.inbound.parser import Meaning, Parser
from arbiter.inbound.rephrasing import Rephrased, Rephraser
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.live.status_text import ACCEPT_OR_DECLINE, how_to_start
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.greeting import Greeting
from arbiter.phrases import own_words, typos
from arbiter.phrases.phrasebook import LONGEST_PHRASE, Phrasebook
from arbiter.table import Table
from arbiter.table.variants import variants
from tablehall import Refusal, Text, game_names
from tablehall.wire.clocks import SPEEDS

_NOT_A_MOVE = Text("That is neither a move nor a command.")
_NOT_A_COMMAND = Text("That is not a command, and nobody else saw it.")


@dataclass(eq=False)
class Suggestions:
    phrasebook: Phrasebook
    tables: TableIndex
    current: CurrentTables
    challenges: Challenges
    questions: Questions
    catalogue: Catalogue
    parser: Parser
    rephraser: Rephraser
    greeting: Greeting

    def refusal(self, call: Call, unsure: Rephrased | None, misuse: Refusal | None) -> Refusal:
        """The refusal of words that may be an `unsure` phrase or a misused command. May raise `NotLookedUp`."""
        guess = unsure if unsure and self._fits(call, unsure) else self.correction(call)
        if guess is None or (guess.meaning.named is not None and len(guess.meaning.named) != 1):
            return misuse or Refusal("unknown", self._way_on(call))
        meaning = guess.meaning
        self.questions.suggest(call, meaning.words, meaning.named or (), meaning.fitting)
        words = guess.words if meaning.named else meaning.words
        if guess is unsure and f" {words.lower()} " in re.sub(r"[,.!?]", " ", f" {call.words.lower()} "):
            text = Text("That may have been only a thought, so nothing was done.")
            return Refusal("unknown", text.with_advice(Text('If you mean it, type "yes".')))
        fault = None if guess is unsure else misuse.text if misuse else None
        text = Text.joined(" ", (fault, Text('Did you mean "{words}"?', words=words)))
        return Refusal(misuse.condition if misuse else "unknown", text.with_advice(Text('Type "yes" or "no".')))

    def correction(self, call: Call, *, may_be_talk: bool = False) -> Rephrased | None:
        """The command or action that the words are if one typo is mended. May raise `NotLookedUp`."""
        if len(call.words) > LONGEST_PHRASE:
            return None
        known = dict.fromkeys(self._known_words(call))
        for typed, meant, words in typos.corrections(call.words, known, self.phrasebook.keyboard):
            if may_be_talk and typos.may_be_a_word(typed, meant):
                continue
            if isinstance(meaning := self.parser.parse(call, words), Meaning):
                return Rephrased(words, meaning, is_sure=False, is_answer=False)
            if isinstance(rephrased := self.rephraser.rephrase(call, words), Rephrased) and self._fits(call, rephrased):
                return rephrased
        return None

    def _fits(self, call: Call, guess: Rephrased) -> bool:
        """Whether a phrase is worth offering. "You win" from someone who is in no game is not about resigning."""
        command = guess.meaning.command
        return not guess.is_answer and not (command and command.at_table and not self.tables.of(call.player))

    def _known_words(self, call: Call) -> Iterator[str]:
        """The words that a typo may stand for: those of the caller's games first, and then those of commands."""
        for table in self.tables.open_of(call.player):
            if isinstance(table, Table) and table.live and (seat := table.seat_of(call.player)) in table.to_act:
                yield from _words_in(" ".join(table.game.legal(table.live.position.view(seat))))
        for game in {table.game for table in self.tables.open_of(call.player)}:
            yield from _words_in(game.how_to_play())
        names = [command.name.split() for command in self.catalogue.of(call.player).commands]
        yield from (name[0] for name in names)  # So "tabls" is "tables", and not the last word of "pause table".
        yield from (word for name in names for word in name[1:])
        yield from (*game_names(), *SPEEDS, "rated", "casual", "private")
        yield from (variant.word for variant in variants())
        for form in own_words.glossary().forms(call.own_language) if call.own_language else ():
            if form.role == "verb" and form.typed.isalpha():
                yield form.typed.lower()

    def _way_on(self, call: Call) -> Text:
        """What to tell someone whose words mean nothing here."""
        if self.tables.open_of(call.player):
            return _NOT_A_MOVE.with_advice(Text('Type "help" for what you can do now, or "say TEXT" to talk.'))
        if challenges := self.challenges.sent_to(call.player):
            latest = challenges[-1]
            text = Text("{name} is waiting to play {title} with you.", name=latest.sender, title=latest.terms.title)
            return text.with_advice(ACCEPT_OR_DECLINE)
        if self.tables.of(call.player):
            advice = Text('Type "say TEXT" to talk at your last table, or "help" for more.')
            return _NOT_A_COMMAND.with_advice(advice)
        if self.current.id(call.player):
            return _NOT_A_COMMAND.with_advice(how_to_start())
        return self.greeting.welcome(call.player)


def _words_in(text: str) -> list[str]:
    return re.findall(r"\b[a-z]{3,}\b", text.lower())
