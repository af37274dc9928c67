"""Keeps out of a room what was meant as a confidential command, such as `ban` or `report`, however it was typed."""

import re
from dataclasses import dataclass

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.definition import Command, first_word
from arbiter.phrases.phrasebook import Phrasebook
from arbiter.phrases.typos import is_one_slip
from arbiter.table import ids
from tablehall import Refusal, Text

_LEAD = re.compile(r"^\W*(?:arbiter\W+)?", re.IGNORECASE)  # As in "/ban", and in "arbiter: ban".
_MOST_WORDS = 4  # A name of two words, an article, and whom it is about.
_UNSEEN = Text("Nobody else saw that, and nothing was done.")


@dataclass(eq=False)
class Confidential:
    phrasebook: Phrasebook
    catalogue: Catalogue

    def meant(self, player: str, words: str) -> Command | None:
        """The confidential command of this player's with which the words begin, or would but for one letter."""
        commands = self.catalogue.of(player).confidential
        first, rest = first_word(words := _LEAD.sub("", words).lower())
        start = (rest if ids.is_id(first) else words).split()[:_MOST_WORDS]
        for is_exact in (True, False):
            for command in commands:
                if any(self._starts(start, name, command, is_exact) for name in (command.name, *command.aliases)):
                    return command
        return None

    def refusal(self, command: Command, misuse: Refusal | None) -> Refusal:
        """The answer to words that were meant as this command, and are not. `misuse` says why, if that is known."""
        fault = misuse.text if misuse else Text('The command is "{usage}".', usage=command.usage)
        to_say = Text('To say it to the room, start with "say".')
        return Refusal(misuse.condition if misuse else "unknown", Text.joined(" ", (_UNSEEN, fault, to_say)))

    def _starts(self, start: list[str], name: str, command: Command, is_exact: bool) -> bool:
        length = len(name.split())
        after = (word.rstrip(",.!?") for word in start[length:])
        following = next((word for word in after if word not in self.phrasebook.articles), "")
        if not command.for_admins and following in self.phrasebook.not_people:  # As in "report says rain".
            return False
        if is_exact:
            return re.match(rf"{re.escape(name)}(?![\w'’])", " ".join(start)) is not None
        # A slip may also join two words or part one. A word before a comma is someone's name, as in "Dan, your move".
        readings = (" ".join(start[:count]).rstrip(".!?") for count in range(1, length + 2))
        return any(
            is_one_slip(typed, name)
            and not typed.endswith((",", ":"))
            and ("@" in following or typed not in self.phrasebook.not_slips)
            for typed in readings
        )
