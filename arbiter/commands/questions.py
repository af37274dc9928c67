"""Questions that the hall asks in place of guessing, such as which table a move is for, and the answers to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from arbiter.hall.call import Call
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.phrases import own_words
from arbiter.phrases.phrasebook import Answer, Phrasebook
from arbiter.store.hall_time import HallTime
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_IT
from arbiter.table.player_contact import Contact
from tablehall import Notice, Refusal, Text

OPEN_SECONDS = 120
ONLY_LOOK = frozenset(
    {
        *("help", "board", "moves", "fen", "pgn", "games", "my status", "tables", "seeks", "who", "chips"),
        *("rating", "history", "top", "blocked", "rules", "contact", "summary"),
        *("club", "clubs", "my clubs", "club tournaments", "club season", "versus"),
        *("tournaments", "standings", "pairings"),
    }
)
"""The commands that only show something, and so leave a question open."""

_Conversation = tuple[str, str, bool]
_Proposal = tuple[str, int | None]
"""A challenge's id, or the id and the `seq` of a table that has an offer."""


@dataclass(frozen=True, slots=True)
class _Question:
    words: str
    tables: list[str]
    """The ids of the tables that the words may be for. `yes` means the first."""
    older: frozenset[_Proposal]
    """What else was waiting for the player's yes when it was asked. The question comes before these."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """The words that other answers than `yes` stand for."""
    is_guess: bool = False
    """Whether it asks only what was meant, and not also where. The words may then be asked about again."""
    seqs: Mapping[str, int] = field(default_factory=dict)
    """The `seq` of each table that must not have moved on by the time of a `yes`."""
    interrupted_by: Call | None = None
    """Other words that have come since, after which it takes no answer."""


@dataclass(eq=False)
class Questions:
    """A question is open in one conversation until any words come there but `ONLY_LOOK`. A restart forgets it."""

    phrasebook: Phrasebook
    time: HallTime
    tables: TableIndex
    challenges: Challenges
    _open: dict[_Conversation, _Question] = field(default_factory=dict)

    def ask(
        self, call: Call, words: str, tables: Sequence[AnyTable] = (), choices: Mapping[str, str] | None = None
    ) -> None:
        """Opens a question. `yes` does the words at the first of the `tables`, and another's name does them there."""
        ids = [table.id for table in tables]
        self._put(call, _Question(words, ids, self._proposals_to(call.player), choices or {}))

    def confirm(self, call: Call, question: Text, in_a_room: str, tables: Sequence[AnyTable] = ()) -> None:
        """Raises a `Refusal` that asks a person whether they mean words that cannot be undone.

        They are asked once, and a program never. In a room "yes" is talk, so they are told to type `in_a_room`.
        """
        if call.is_confirmed or call.hops or not call.typed or (call.room and call.words == in_a_room):
            return
        self.ask(call, call.words, tables)
        advice = Text('If so, type "{words}".', words=in_a_room) if call.room else Text('Type "yes" or "no".')
        raise Refusal("ambiguous", question.with_advice(advice))

    def suggest(self, call: Call, words: str, named: Sequence[AnyTable], action_at: Sequence[AnyTable]) -> None:
        """Offers a guess at the call's words, which `yes` accepts. A guessed move lapses when its table moves on."""
        ids, seqs = [table.id for table in named], {table.id: table.seq for table in action_at}
        self._put(call, _Question(words, ids, self._proposals_to(call.player), is_guess=True, seqs=seqs))

    def stands_with(self, contact: Contact) -> bool:
        """Whether a question is open in a contact's conversation."""
        return bool(self._open) and _conversation(contact) in self._open

    def withdraw(self, call: Call) -> None:
        """Drops the question that stands in the call's conversation, if one does."""
        self._close(_conversation(call.contact))

    def let_stand(self, call: Call) -> None:
        """Keeps open the question that a call has interrupted."""
        if (question := self._open.get(key := _conversation(call.contact))) and question.interrupted_by is call:
            self._open[key] = replace(question, interrupted_by=None)

    def take_answer(self, call: Call) -> Notice | None:
        """If the call answers a question, puts the words that were meant in its place. Returns the reply to a `no`."""
        if not self._open or (question := self._open.get(key := _conversation(call.contact))) is None:
            return None
        if question.interrupted_by:
            return None
        self._open[key] = replace(question, interrupted_by=call)
        if call.room or self._is_about_something_else(call, question):
            return None
        if chosen := question.choices.get(call.words.lower().rstrip(".!")):
            call.words, call.is_confirmed = chosen, True
            return None
        if any(call.is_action_at(table, call.words) for table in self.tables.open_of(call.player)):
            return None  # In some game, "n" may be a move.
        if (answer := self._answer(call, call.words)) in ("no", "never mind"):
            return Notice.of("dropped", Text('"{words}" was not done.', words=question.words))
        tables = [table for table in map(self.tables.get, question.tables) if table]
        if answer == "yes":
            self._check_nothing_else_asks(call.player, question)
            self._check_not_overtaken(question)
            ids = question.tables[:1]
        elif not (ids := [table.id for table in tables if call.names(table, call.words)]):
            return None
        call.words, call.is_confirmed = question.words, not question.is_guess
        if ids:
            call.name_tables([table for table in tables if table.id in ids])
        return None

    def _answer(self, call: Call, words: str) -> Answer | None:
        """The answer that words give, in English or in the caller's language."""
        answers = map(self.phrasebook.answer, (words, *own_words.in_english(words, call.own_language)))
        return next(filter(None, answers), None)

    def _is_about_something_else(self, call: Call, question: _Question) -> bool:
        """Whether the call replies to someone's talk, or quotes what is no part of the question."""
        if call.answers_talk or not call.quoted:
            return call.answers_talk
        has_advice = any(self._answer(call, words) for words in call.quoted_advice)
        is_named = not call.quoted_words.isdisjoint((*question.tables, *question.choices))
        return not (has_advice or is_named or question.words in call.quoted)

    def _check_nothing_else_asks(self, player: str, question: _Question) -> None:
        """Raises a `Refusal` if the `yes` may be for an offer or a challenge that has come since the question."""
        if question.is_guess and question.words.lower().split()[0] == "accept":  # It finds out for itself.
            return
        if any(id not in question.tables[:1] for id, _ in self._proposals_to(player) - question.older):
            in_full = " ".join((*question.tables[:1], question.words))
            advice = Text('Type "{words}", or "accept".', words=in_full)
            raise Refusal("ambiguous", Text("More than one thing is waiting for a yes.").with_advice(advice))

    def _check_not_overtaken(self, question: _Question) -> None:
        if any((table := self.tables.get(id)) is None or table.seq != seq for id, seq in question.seqs.items()):
            text = Text('The table has moved on, so "{words}" was not done.', words=question.words)
            raise Refusal("stale", text.with_advice(SEE_IT))

    def _put(self, call: Call, question: _Question) -> None:
        key = _conversation(call.contact)
        self._open[key] = question
        self.time.set_alarm(("question", *key), self.time.now() + OPEN_SECONDS, lambda: self._expire(key))

    def _proposals_to(self, player: str) -> frozenset[_Proposal]:
        offers = [(table.id, table.seq) for table in self.tables.of(player) if table.offer_to(table.seat_of(player))]
        return frozenset([*offers, *((challenge.id, None) for challenge in self.challenges.sent_to(player))])

    def _close(self, key: _Conversation) -> _Question | None:
        self.time.cancel(("question", *key))
        return self._open.pop(key, None)

    def _expire(self, key: _Conversation) -> None:
        self._open.pop(key, None)


def _conversation(contact: Contact) -> _Conversation:
    """A conversation's key. IQs have their own, or a browser's polls would close a question asked in chat."""
    return contact.player, contact.via, contact.chat
