"""What the players sent, were promised and were shown. It is kept apart from the hall, for the audit."""

import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from tablehall.wire import address

_PUBLIC_KEYS = "fen", "hand", "stacks", "bets", "board", "folded"
_CARD = re.compile(r"""(?<=["':])[2-9TJQKA][cdhs](?=["':])""")
_OWN_CARDS = re.compile(r"You (?:hold|folded) ((?:\w+[♣♦♥♠]\S* ?)+)")


class Outage(NamedTuple):
    arbiter: str | None
    """The one whose tables could not be served, or None for all."""
    start: float
    end: float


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


def public_part(view):
    return json.dumps([view.get(key) for key in _PUBLIC_KEYS])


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
        self.told_cards = set()
        """Each is a recipient, the cards that a text called theirs, and whether it was encrypted."""
        self.encrypting = set()
        self.entries = set()
        """The tournament and the player of each acknowledged `join`."""
        self.outages = []
        self.counts = Counter()

    def attempt(self, player, state, words, *, is_typed):
        arbiter = address.domain(state.jid).partition(".")[0]
        self.attempts[state.table].append(one := Attempt(player, state.seq, words, is_typed, arbiter, time.monotonic()))
        return one

    def acknowledge(self, attempt):
        attempt.is_acknowledged = True
        self.counts["acknowledged actions"] += 1

    def see(self, player, state):
        self.first_seen[state.table].setdefault(state.seq, time.monotonic())
        if state.view.get("fen") or state.view.get("hand"):
            self.positions[state.table, state.seq].add(public_part(state.view))
        if outcome := state.view.get("outcome"):
            self.outcomes.add((state.table, state.seq, tuple(outcome["scores"] or ()), outcome["reason"]))
        if state.game == "poker":
            self.cards[state.table, state.seq, player].update(_CARD.findall(json.dumps(state.view)))

    def read(self, player, text, *, is_encrypted):
        self.counts["decrypted messages"] += is_encrypted
        self.told_cards.update((player, cards.strip(), is_encrypted) for cards in _OWN_CARDS.findall(text))
