"""A finished hand as one seat saw it: its own views, and the news that everyone had."""

from dataclasses import dataclass
from typing import NamedTuple

from games.poker.hand import Hand
from games.poker.news import Dealt, Event, Mucked, Shown, Walked, Won
from games.poker.words import SHOW
from tablehall import Json, Record

ENDINGS = Shown, Mucked, Won, Walked
_FROM_THE_DECK = ("commitment", "proof")  # Hashes of all the cards, seen or not.


class Decision(NamedTuple):
    street: str
    legal: list[str]
    verb: str


class Holding(NamedTuple):
    """The seat's cards, after it has been dealt some."""

    cards: list[str]


@dataclass(frozen=True, slots=True)
class SeenHand:
    number: int
    seat: int
    scores: list[int]
    """What each seat won or lost, which everyone was told."""
    view: Json
    """The seat's last view, without the proof of the deal."""
    decisions: list[Decision]
    story: list[Event | Holding]

    @property
    def is_dealt_in(self) -> bool:
        """False if the seat only waited, as a newcomer may for the button or the big blind."""
        return self.seat in self.view["order"]

    @property
    def net(self) -> int:
        return self.scores[self.seat]

    @property
    def stakes(self) -> list[int]:
        """What each seat put into the pots."""
        return [won - score for won, score in zip(self.view["winnings"], self.scores, strict=True)]


def see(record: Record, seat: int) -> SeenHand:
    """Replays a finished hand, and keeps what the seat was sent. The hand takes the record's number."""
    hand, decisions, story = Hand(record.setup), list[Decision](), list[Event | Holding]()
    holding = Holding([])
    for step in (*record.steps, None):
        events, cards = list[Event | Holding](hand.events), hand.hole(seat)
        if cards != holding.cards and len(cards) >= len(holding.cards):  # In a draw the new cards come later.
            ending = next((n for n, event in enumerate(events) if isinstance(event, ENDINGS)), len(events))
            events.insert(ending, holding := Holding(cards))
        story += events
        if step is None:
            break
        if step.seat == seat and step.action != SHOW:
            view = hand.view(seat)
            decisions.append(Decision(view["street"], view["legal"], step.action.split()[0]))
        hand.apply(step.seat, step.action)
    story = [event._replace(hand=record.number) if isinstance(event, Dealt) else event for event in story]
    view = {key: value for key, value in hand.view(seat).items() if key not in _FROM_THE_DECK} | {"hand": record.number}
    return SeenHand(record.number, seat, [*map(int, record.outcome.scores)], view, decisions, story)
