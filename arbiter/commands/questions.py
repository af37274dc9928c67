"""Questions that the hall asks in place of guessing, such as which table a move is for, and the answers to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from arbiter.hall.call import Call
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.phrases.phrasebook import Phrasebook
from arbiter.store.hall_time import HallTime
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_IT
from tablehall import Notice, Refusal, Text

OPEN_SECONDS = 120

_Conversation = tuple[str, str, bool]


@dataclass(frozen=True, slots=True)
class _Question:
    words: str
    tables: list[str]
    """The ids of the tables that the words may be for. `yes` means the first."""
    challenges: frozenset[str]
    """The ids of the challenges that were waiting for the player when it was asked."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """The words that other answers than `yes` stand for."""
    is_guess: bool = False
    """Whether it asks only what was meant, and not also where. The words may then be asked about again."""
    seqs: Mapping[str, int] = field(default_factory=dict)
    """The `seq` of each table that must not have moved on by the time of a `yes`."""


@dataclass(eq=False)
class Questions:
    """A question stands in one conversation, until the next words there. A restart forgets it, and nothing is done."""

    phrasebook: Phrasebook
    time: HallTime
    tables: TableIndex
    challenges: Challenges
    _open: dict[_Conversation, _Question] = field(default_factory=dict)

    def ask(
        self, call: Call, words: str, tables: Sequence[AnyTable] = (), choices: Mapping[str, str] | None = None
    ) -> None:
        """Has a `yes` stand for these words, at the first of the `tables`. The name of another sends them there."""
        ids = [table.id for table in tables]
        self._put(call, _Question(words, ids, self._challenges_to(call.player), choices or {}))

    def suggest(self, call: Call, words: str, named: Sequence[AnyTable], action_at: Sequence[AnyTable]) -> None:
        """Has a `yes` stand for a guess at the call's words. One that is an action lapses when its table moves on."""
        ids, seqs = [table.id for table in named], {table.id: table.seq for table in action_at}
        self._put(call, _Question(words, ids, self._challenges_to(call.player), is_guess=True, seqs=seqs))

    def withdraw(self, call: Call) -> None:
        """Drops the question that stands in the call's conversation, if one does."""
        self._close(_conversation(call))

    def take_answer(self, call: Call) -> Notice | None:
        """If the call answers a question, puts the words that were meant in its place. Returns the reply to a `no`."""
        if not self._open or (question := self._close(_conversation(call))) is None or call.room:
            return None
        if chosen := question.choices.get(call.words.lower().rstrip(".!")):
            call.words, call.is_confirmed = chosen, True
            return None
        if any(call.is_action_at(table, call.words) for table in self.tables.open_of(call.player)):
            return None  # In some game, "n" may be a move.
        if (answer := self.phrasebook.answer(call.words)) in ("no", "never mind"):
            return Notice.of("dropped", Text('"{words}" was not done.', words=question.words))
        tables = [table for table in map(self.tables.get, question.tables) if table]
        if answer == "yes":
            self._check_nothing_else_asks(call.player, question)
            self._check_not_overtaken(question)
            ids = question.tables[:1]
        elif not (ids := [table.id for table in tables if table.is_called(call.words, call.player)]):
            return None
        call.words, call.is_confirmed = question.words, not question.is_guess
        if ids:
            call.name_tables([table for table in tables if table.id in ids])
        return None

    def _check_nothing_else_asks(self, player: str, question: _Question) -> None:
        """Raises a `Refusal` if the `yes` may be for an offer, or for a challenge that has come since the question."""
        if question.is_guess and question.words.lower().split()[0] == "accept":  # It finds out for itself.
            return
        others = (table for table in self.tables.of(player) if table.id not in question.tables[:1])
        has_offer = any(table.offer_to(table.seat_of(player)) for table in others)
        if has_offer or self._challenges_to(player) - question.challenges:
            in_full = " ".join((*question.tables[:1], question.words))
            advice = Text('Type "{words}", or "accept".', words=in_full)
            raise Refusal("ambiguous", Text("More than one thing is waiting for a yes.").with_advice(advice))

    def _check_not_overtaken(self, question: _Question) -> None:
        if any((table := self.tables.get(id)) is None or table.seq != seq for id, seq in question.seqs.items()):
            text = Text('The table has moved on, so "{words}" was not done.', words=question.words)
            raise Refusal("stale", text.with_advice(SEE_IT))

    def _put(self, call: Call, question: _Question) -> None:
        key = _conversation(call)
        self._open[key] = question
        self.time.set_alarm(("question", *key), self.time.now() + OPEN_SECONDS, lambda: self._expire(key))

    def _challenges_to(self, player: str) -> frozenset[str]:
        return frozenset(challenge.id for challenge in self.challenges.sent_to(player))

    def _close(self, key: _Conversation) -> _Question | None:
        self.time.cancel(("question", *key))
        return self._open.pop(key, None)

    def _expire(self, key: _Conversation) -> None:
        self._open.pop(key, None)


def _conversation(call: Call) -> _Conversation:
    """IQs are a conversation of their own, or a browser's polls would drop what its user is asked in chat."""
    return call.player, call.contact.via, call.contact.chat
