"""What the players sent, were promised and were shown. It is kept apart from the hall, for the audit."""

import json
import math
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from games.poker.cards import DECK, write_card
from tablehall.wire import address

_PUBLIC_KEYS = "fen", "hand", "stacks", "bets", "pot", "board", "up", "held", "folded"
_CARD_IN_JSON = re.compile(r"""(?<=["':])[2-9TJQKA][cdhs](?=["':])""")
_WRITTEN_CARDS = {write_card(card, "pieces"): card for card in DECK}
_CARD_IN_TEXT = re.compile("|".join(_WRITTEN_CARDS))
_OWN_CARDS = re.compile(r"You (?:hold|folded) ((?:\w+[♣♦♥♠]\S* ?)+)")
_HAND = re.compile(r"\bHand (\d+)")


class Outage(NamedTuple):
    """A time for which the manual promises that no clock runs."""

    arbiter: str | None
    """The one whose tables could not be served, or None for all."""
    start: float
    end: float


@dataclass
class Absence:
    """A time in which a player does not act, and for which the manual says that their clock runs."""

    player: str
    cause: str
    start: float
    end: float = math.inf


@dataclass
class Attempt:
    """An action that was sent, however often. One that is typed carries no `seq`, so it may land in a later turn."""

    player: str
    seq: int
    words: str
    is_typed: bool
    arbiter: str
    sent_at: float
    is_acknowledged: bool = False


class Telling(NamedTuple):
    """A text that named cards."""

    reader: str
    table: str
    hands: range
    """The numbers of the hands that it may be about."""
    cards: frozenset[str]
    own: tuple[str, ...]
    """The cards that it called the reader's."""
    is_encrypted: bool


def public_part(view):
    return json.dumps([view.get(key) for key in _PUBLIC_KEYS])


def _cards_in(text):
    return tuple(_WRITTEN_CARDS[card] for card in _CARD_IN_TEXT.findall(text))


class Witness:
    def __init__(self):
        self.attempts = defaultdict(list)
        self.positions = defaultdict(set)
        """By table and `seq`, the public part of each view."""
        self.first_seen = defaultdict(dict)
        """By table, when each `seq` first reached anyone."""
        self.outcomes = set()
        """Each is a table, a `seq`, the scores and the reason."""
        self.cards = defaultdict(set)
        """By table, `seq` and recipient, every card that a state named anywhere."""
        self.tellings = set()
        self.encrypting = set()
        self.correspondence = set()
        """The tables whose games are not live."""
        self.entries = set()
        """The tournament and the player of each acknowledged `join`."""
        self.outages = []
        self.absences = []
        self.counts = Counter()
        self._latest_hand = Counter()
        self._hand_last_read = {}

    def attempt(self, player, state, words, *, is_typed):
        arbiter = address.domain(state.jid).partition(".")[0]
        self.attempts[state.table].append(one := Attempt(player, state.seq, words, is_typed, arbiter, time.monotonic()))
        return one

    def acknowledge(self, attempt):
        attempt.is_acknowledged = True
        self.counts["acknowledged actions"] += 1

    def absent(self, player, cause):
        """Begins an absence. The caller sets its end."""
        self.absences.append(absence := Absence(player, cause, time.monotonic()))
        return absence

    def see(self, player, state):
        self.first_seen[state.table].setdefault(state.seq, time.monotonic())
        if state.view["time_control"][0] == "correspondence":
            self.correspondence.add(state.table)
        if state.view.get("fen") or state.view.get("hand"):
            self.positions[state.table, state.seq].add(public_part(state.view))
        if outcome := state.view.get("outcome"):
            self.outcomes.add((state.table, state.seq, tuple(outcome["scores"] or ()), outcome["reason"]))
        if state.game == "poker":
            self.cards[state.table, state.seq, player].update(_CARD_IN_JSON.findall(json.dumps(state.view)))
            self._latest_hand[state.table] = max(self._latest_hand[state.table], state.view.get("hand") or 0)

    def read(self, player, table, text, *, is_encrypted):
        """A text may begin with the end of the hand before the one that it names, and need not name any."""
        self.counts["decrypted messages"] += is_encrypted
        if numbers := [*map(int, _HAND.findall(text))]:
            hands = range(min(numbers) - 1, max(numbers) + 1)
            self._hand_last_read[player, table] = max(numbers)
        else:
            hands = range(self._hand_last_read.get((player, table), 0), self._latest_hand[table] + 2)
        if cards := frozenset(_cards_in(text)):
            for own in _OWN_CARDS.findall(text) or [""]:
                self.tellings.add(Telling(player, table, hands, cards, _cards_in(own), is_encrypted))
