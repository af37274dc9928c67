"""Puts what people say, such as "ok, I resign", into the manual's words.

It is given only words that are neither a command nor an action as they stand, so a phrase never shadows either.
Likewise the words of the speaker's own language are read only when no English phrase fits.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from arbiter.commands.questions import ONLY_LOOK
from arbiter.hall.call import Call
from arbiter.inbound.parser import Meaning, Parser
from arbiter.inbound.phrase_slots import PhraseSlots
from arbiter.inbound.table_naming import name_and_rest
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.phrases import own_words
from arbiter.phrases.phrasebook import LONGEST_PHRASE, Bare, Phrase, Phrasebook
from arbiter.table import ids
from tablehall import Refusal

_COMMAND_FOR_ANSWER = {"yes": "accept", "no": "decline", "never mind": "cancel"}
_STARTS_A_GAME = {"play", "seek", "open", "rematch"}
_DONE_ON_ASKING = {
    *_STARTS_A_GAME,
    *("challenge", "sit", "cancel", "draw", "takeback", "back", "add bot", "style", "block", "unblock"),
    *("export", "review", "watch"),
    *ONLY_LOOK,
}
"""The commands that a question may stand for, as in "draw?". After "resign?", or "call?", the hall asks back."""


class Rephrased(NamedTuple):
    words: str
    """In the manual's words, with the name of any table that they are for."""
    meaning: Meaning
    is_sure: bool
    """Whether it is to be done. Otherwise it is only offered."""
    is_answer: bool
    """Whether it was a bare "yes" or "no", which does not say what it is for."""


class _Reading(NamedTuple):
    words: str
    is_asked: bool = False
    is_unsure: bool = False
    is_phrase: bool = True
    """False if only politeness and punctuation have been left out."""
    is_translated: bool = False


@dataclass(eq=False)
class Rephraser:
    phrasebook: Phrasebook
    tables: TableIndex
    current: CurrentTables
    challenges: Challenges
    parser: Parser
    slots: PhraseSlots

    def rephrase(self, call: Call, message: str) -> Rephrased | Refusal | None:
        """The first reading that is a command or an action; else why a phrase was refused. May raise `NotLookedUp`."""
        english = self._first(call, self._room_readings(call, message) if call.room else self._readings(call, message))
        if call.own_language is None or isinstance(english, Rephrased):
            return english
        own = self._first(call, self._own_readings(call, message))
        return own if isinstance(own, Rephrased) else english or (None if call.room else own)

    def own_command(self, call: Call) -> Meaning | None:
        """The command that the call's words are in the caller's language, with no phrase. May raise `NotLookedUp`."""
        meanings = (self.parser.parse(call, words) for words in own_words.in_english(call.words, call.own_language))
        return next((one for one in meanings if isinstance(one, Meaning) and one.command and _keeps_text(one)), None)

    def _first(self, call: Call, readings: Iterable[_Reading]) -> Rephrased | Refusal | None:
        misuse = None
        for reading in readings:
            command = _COMMAND_FOR_ANSWER.get(reading.words) if reading.is_phrase else None
            meaning = self.parser.parse(call, words := command or reading.words)
            if isinstance(meaning, Refusal):
                # "Hi, who are you?" misuses nothing, nor does "fair play" with its verb moved to the front.
                is_reworded = sorted(words.lower().split()) != sorted(call.words.lower().split())
                is_misuse = reading.is_phrase or (reading.is_translated and is_reworded)
                misuse = misuse or (meaning if is_misuse else None)
            elif meaning and reading.is_translated and not _keeps_text(meaning):
                continue
            elif meaning and not self._is_out_of_place(call, reading, meaning):
                is_answer = command in ("accept", "decline")
                return Rephrased(words, meaning, self._is_sure(call, reading, meaning), is_answer)
        return misuse

    def _own_readings(self, call: Call, message: str) -> Iterator[_Reading]:
        """The readings of a message once its words are English. A room takes them only as it would take those."""
        for english in own_words.in_english(message, call.own_language, in_room=call.room is not None):
            if call.room:
                readings = [_Reading(english, is_phrase=False), *self._room_readings(call, english)]
                yield from (one._replace(is_translated=True) for one in readings)
            else:
                yield from (one._replace(is_translated=True) for one in self._readings(call, english))

    def _room_readings(self, call: Call, message: str) -> Iterator[_Reading]:
        """In a room, "resign please" is said to the opponent. So only a few phrases count there, and only whole."""
        if len(message) <= LONGEST_PHRASE:
            for phrase in self.phrasebook.phrases(" ".join(message.rstrip(".!").split()), in_room=True):
                if words := self._filled(call, phrase):
                    yield _Reading(words)

    def _readings(self, call: Call, message: str) -> Iterator[_Reading]:
        mine = self.tables.of(call.player)
        for bare in self.phrasebook.bare(message):
            yield from self._readings_of(call, bare)
            for name, rest in name_and_rest(bare.words):
                if any(call.names(table, name) for table in mine):
                    yield from self._readings_at(call, bare, name, rest)

    def _readings_at(self, call: Call, bare: Bare, name: str, rest: str) -> Iterator[_Reading]:
        """The readings of the words beside a table's name. Those such as "ben sitting out" may be about that person."""
        has_link_word = len(bare.words) > len(f"{name} {rest}")
        is_marked = has_link_word or ids.is_id(name) or name.startswith("@") or name.endswith(":")
        for inner in self.phrasebook.bare(rest):
            is_own = is_marked or self.phrasebook.is_about_the_speaker(inner.words)
            readings = self._readings_of(call, Bare(inner.words, bare.is_asked or inner.is_asked or not is_own))
            yield from (one._replace(words=f"{name} {one.words}") for one in readings)

    def _readings_of(self, call: Call, bare: Bare) -> Iterator[_Reading]:
        yield _Reading(bare.words, bare.is_asked, is_phrase=False)
        for phrase in self.phrasebook.phrases(bare.words):
            if words := self._filled(call, phrase):
                yield _Reading(words, bare.is_asked, phrase.is_unsure)

    def _filled(self, call: Call, phrase: Phrase) -> str | None:
        """What a phrase means with its slots filled. None if one of them does not take its words."""
        typed = dict.fromkeys(re.findall(r"\{(\w+)\}", phrase.means), "") | phrase.slots
        filled = {}
        for slot in sorted(typed, key=lambda slot: slot == "known"):  # Last, since it may ask the database.
            if (words := getattr(self.slots, slot)(call, typed[slot])) is None:
                return None
            filled[slot] = words
        return " ".join(phrase.means.format_map(filled).split())

    def _is_sure(self, call: Call, reading: _Reading, meaning: Meaning) -> bool:
        name = meaning.command and meaning.command.name
        if reading.is_unsure or (reading.is_asked and name not in _DONE_ON_ASKING):
            return False
        if reading.is_asked and name == "draw" and self._has_offer(call.player):  # It would end the game at once.
            return False
        # From someone who is playing, or has been challenged, "10 minutes" is more likely "wait".
        is_loose = (reading.is_phrase or reading.is_asked) and not call.room
        return not (is_loose and name in _STARTS_A_GAME and self._is_busy(call.player))

    def _has_offer(self, player: str) -> bool:
        return any(table.offer_to(table.seat_of(player)) for table in self.tables.open_of(player))

    def _is_busy(self, player: str) -> bool:
        return bool(self.challenges.sent_to(player)) or any(table.is_live for table in self.tables.of(player))

    def _is_out_of_place(self, call: Call, reading: _Reading, meaning: Meaning) -> bool:
        """Whether "I quit" is read as `resign` at a poker table, or "I resign" is said in others' room."""
        mine, command = self.tables.open_of(call.player), meaning.command
        if reading.is_unsure and command and command.name == "resign":
            current = [table for table in mine if table.id == self.current.id(call.player)]
            return all(table.terms.deals_on for table in meaning.named or current or mine)
        if not (call.room and command and command.at_table):
            return False
        for table in mine:
            contact = table.player(table.seat_of(call.player) or 0).contact
            if table.id == call.table or (call.table is None and contact.via == call.contact.via):
                return False
        return True


def _keeps_text(meaning: Meaning) -> bool:
    """Whether translating cannot have changed a text of the player's own, as it would in `say` or `report`."""
    if (command := meaning.command) is None or command.name in own_words.TAKE_TRANSLATED_WORDS:
        return True
    return not (command.is_confidential or any(parameter.rest for parameter in command.parameters))
