"""A private hint for someone whose line in a room was passed on as talk, though it looks meant for the hall."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from arbiter.commands.catalogue import Catalogue
from arbiter.commands.definition import first_word
from arbiter.hall.call import Call
from arbiter.inbound.parser import Meaning, Parser
from arbiter.inbound.rephrasing import Rephrased, Rephraser
from arbiter.inbound.suggestions import Suggestions
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.index import TableIndex
from arbiter.live.secrecy import Secrecy
from arbiter.lobby.challenges import Challenges
from arbiter.phrases.typos import MOST_WORDS
from arbiter.table import Table, ids
from components.runtime.allowances import Allowances
from components.runtime.rate_limits import Rate
from tablehall import Notice, Refusal, Text, game_names
from tablehall.wire.clocks import SPEEDS

HINTS = Rate("hints", 5, 60)
_WAS_TALK = Text("That went to the room as talk.")


@dataclass(eq=False)
class RoomHints:
    limits: Allowances
    tables: TableIndex
    secrecy: Secrecy
    challenges: Challenges
    catalogue: Catalogue
    parser: Parser
    rephraser: Rephraser
    suggestions: Suggestions
    budget: WorkBudget

    def hint(self, call: Call, misuse: Refusal | None, phrase_misuse: Refusal | None) -> Notice | None:
        """The hint, if one is due. The refusals are those of the words as a command and as a phrase.

        It may raise `NotLookedUp`.
        """
        if len(call.words.split()) > MOST_WORDS or not self.limits.allows((HINTS, call.player)):
            return None
        if misuse is None and self.catalogue.everyones.find(call.words):  # An everyday word, such as "stop!".
            return None
        fault = phrase_misuse or (misuse if _is_plainly_a_command(call.words) else None)
        with suppress(Refusal):  # Talk is never refused for what its hint would cost.
            if notice := self.budget.run(call.player, "hints", partial(self._hint, replace(call, room=None), fault)):
                self.limits.spend(HINTS, call.player)
                return notice
        return None

    def _hint(self, call: Call, fault: Refusal | None) -> Notice | None:
        """The hint for a call, which is read as if it had been said to the hall alone."""
        if isinstance(meaning := self.parser.parse(call, call.words), Meaning):
            return self._prompt(call, meaning)
        if isinstance(rephrased := self.rephraser.rephrase(call, call.words), Rephrased):
            guess = rephrased if rephrased.is_sure and self._is_for_the_hall(call, rephrased.meaning) else None
        else:
            guess = self.suggestions.correction(call, may_be_talk=not self.catalogue.everyones.find(call.words))
        if guess:
            words = guess.meaning.words
            if guess.meaning.named:
                words = f"{guess.meaning.named[0].id} {words}"
            return _notice(Text('If it was for the hall, type "{words}".', words=words), words)
        return _notice(fault.text, None) if fault else None

    def _prompt(self, call: Call, meaning: Meaning) -> Notice | None:
        """What to type, for someone on their turn whose words would have been an action in chat, such as "30"."""
        for table in meaning.fitting:
            if self.secrecy.guards(table.game, call.player):  # A game's prompt may name the player's secrets.
                continue
            if isinstance(table, Table) and table.live and (seat := table.seat_of(call.player)) in table.to_act:
                return _notice(table.game.prompt(table.live.position.view(seat)), None)
        return None

    def _is_for_the_hall(self, call: Call, meaning: Meaning) -> bool:
        """Whether a phrase is one that its speaker may be waiting for the hall to act on."""
        here = [table for table in self.tables.of(call.player) if table.id == call.table]
        match meaning.command and meaning.command.name:
            case "accept" | "decline":
                has_offer = any(table.offer_to(table.seat_of(call.player)) for table in here)
                return has_offer or bool(self.challenges.sent_to(call.player))
            case "draw" | "takeback" | "resign":
                return any(table.status == "playing" and not table.terms.deals_on for table in here)
            case "rematch":
                return any(table.status == "finished" for table in here)
            case "play" | "seek" | "challenge" | "open" | "watch":
                return _names_a_game(call.words) or self.catalogue.everyones.find(call.words) is not None
        return False


def _names_a_game(words: str) -> bool:
    return any(word.strip(",.!?") in (*game_names(), *SPEEDS) for word in words.lower().split())


def _is_plainly_a_command(words: str) -> bool:
    """Whether a command's name stands alone, or before a game, an address or an id."""
    second = first_word(first_word(words)[1])[0].lower()
    is_fitting = not second or second in game_names() or "@" in second[1:] or ids.is_id(second)
    return is_fitting and not words.endswith(("?", "!"))


def _notice(advice: str, words: str | None) -> Notice:
    return Notice.of("hint", Text.joined(" ", (_WAS_TALK, advice)), words=words)
