"""No-limit hold'em with equal stacks and no dealer, at a tenth of a real hand's cost, and matches played at it."""

import statistics
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from games.poker.cards import DECK
from games.poker.evaluator import evaluate_cards
from games.poker.no_limit.betting import RIVER, Betting
from games.poker.no_limit.holdings import Cards
from games.poker.variants import BOARD_CARDS, HOLDEM_STREETS
from tablehall import Agent, Json

SMALL, BIG = 5, 10
RUNOUTS = 40


class Result(NamedTuple):
    """A mean in mbb a hand, and half the width of its 95% interval."""

    mean: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:+.0f} ± {self.margin:.0f}"


def summary(chips: Sequence[float], block: int) -> Result:
    """The result of some hands. Each block of them counts as one sample, as hands in it depend on each other."""
    means = [statistics.fmean(chips[at : at + block]) * 1000 / BIG for at in range(0, len(chips), block)]
    return Result(statistics.fmean(means), 1.96 * statistics.stdev(means) / len(means) ** 0.5)


class LightHand:
    """Seat `n` holds cards `2n` and `2n + 1` of `cards`, and the board is the last five."""

    def __init__(self, cards: Cards, number: int, depth: int = 100, house: Sequence[str] = ()) -> None:
        seats = (len(cards) - 5) // 2
        order = [(number + 1 + place) % seats for place in range(seats)]
        self.holes, self.board = [cards[2 * seat : 2 * seat + 2] for seat in range(seats)], cards[-5:]
        self.history: list[Json] = []
        self._fixed: Json = {"variant": "holdem", "blinds": [SMALL, BIG], "ante": 0, "level": None, "order": order}
        self._fixed |= {"hand": number, "commitment": cards, "up": [[]] * seats, "winnings": [0] * seats}
        self._fixed |= {"returned": None, "awards": [], "shown": [], "history": self.history, "house": house}
        self.betting = Betting(self._fixed | {"stacks": [depth * BIG] * seats})
        small, big = order[:2] if seats > 2 else order[::-1]
        self._record(small, "small blind", SMALL)
        self._record(big, "big blind", BIG)
        self._waiting = [*self._after(big), big]

    @property
    def turn(self) -> int | None:
        return self._waiting[0] if self._waiting else None

    def view(self, seat: int) -> Json:
        betting, seats = self.betting, range(len(self.holes))
        owed, most = betting.owed(seat), betting.bets[seat] + betting.stacks[seat]
        wager = ["raise" if betting.level else "bet"] if betting.most(seat) > betting.level else []
        return self._fixed | {
            "seat": seat,
            "street": HOLDEM_STREETS[betting.street],
            "hole": [DECK[card] for card in self.holes[seat]],
            "board": [DECK[card] for card in self.board[: BOARD_CARDS[betting.street]]],
            "stacks": [betting.stacks[one] for one in seats],
            "bets": [betting.bets[one] for one in seats],
            "pot": betting.pot,
            "folded": [one for one in seats if one not in betting.live],
            "legal": ["fold", "call" if owed else "check", *wager],
            "to_call": owed,
            "min_raise": min(most, betting.level + betting.least_raise) if wager else None,
            "max_raise": most if wager else None,
        }

    def play(self, action: str) -> None:
        betting, seat, (verb, *total) = self.betting, self._waiting.pop(0), action.split()
        self._record(seat, verb, int(total[0]) if total else betting.owed(seat) * (verb == "call"))
        if total:
            self._waiting = self._after(seat)
        if len(betting.live) == 1:
            self._waiting = []
        elif not self._waiting and betting.street < RIVER and betting.stacks[betting.live[0]]:
            betting.begin(betting.street + 1)
            self._waiting = list(betting.live)

    def finish(self, agents: Sequence[Agent]) -> None:
        """Plays the hand out, and shows the agents its end, with the cards of all who stayed."""
        while (seat := self.turn) is not None:
            self.play(agents[seat].act(self.view(seat)))
        shown = [{"seat": seat, "cards": [DECK[card] for card in self.holes[seat]]} for seat in self.betting.live]
        end = self.view(0) | {"shown": shown, "awards": [{"amount": self.betting.pot}]}
        for seat, agent in enumerate(agents):
            agent.observe(end | {"seat": seat})

    def won(self, seat: int, random: Random, redeal: Callable[[], dict[int, Cards]] | None = None) -> float:
        """The seat's chips from the finished hand, averaged over the cards to come after an all-in.

        `redeal` gives some seats other cards that would have been played alike, to average over those too.
        """
        betting, board = self.betting, self.board[: BOARD_CARDS[self.betting.street]]
        if seat not in betting.live or len(betting.live) == 1:
            return betting.pot * (seat in betting.live) - betting.paid[seat]
        shares = []
        for _ in range(RUNOUTS if redeal or len(board) < 5 else 1):
            holes = dict(enumerate(self.holes)) | (redeal() if redeal else {})
            full = board + draw(5 - len(board), [*board, *(card for hole in holes.values() for card in hole)], random)
            places = {one: evaluate_cards(*full, *holes[one]) for one in betting.live}
            best = min(places.values())
            shares.append((places[seat] == best) / list(places.values()).count(best))
        return betting.pot * statistics.fmean(shares) - betting.paid[seat]

    def _after(self, seat: int) -> list[int]:
        place = (live := self.betting.live).index(seat)
        return live[place + 1 :] + live[:place]

    def _record(self, seat: int, verb: str, amount: int) -> None:
        self.history.append(
            {"seat": seat, "street": HOLDEM_STREETS[self.betting.street], "verb": verb, "amount": amount}
        )
        self.betting.apply(seat, verb, amount)


def draw(count: int, gone: Sequence[int], random: Random) -> Cards:
    cards: list[int] = []
    while len(cards) < count:
        if (card := int(random.random() * len(DECK))) not in gone and card not in cards:
            cards.append(card)
    return tuple(cards)


def deal(seats: int, random: Random) -> Cards:
    return draw(2 * seats + 5, (), random)


def duel(
    one: Callable[[Random], Agent], other: Callable[[Random], Agent], deals: int, seed: int, depth: int = 100
) -> Result:
    """What the first wins heads-up. Each deal is played from both seats, and agents are new every 1,000 deals."""
    random, cards, chips = Random(seed), Random(f"{seed} cards"), []
    for number in range(deals):
        if number % 1000 == 0:
            tables = [one(random), other(random)], [other(random), one(random)]
        dealt = deal(2, cards)
        for seat, agents in enumerate(tables):
            (hand := LightHand(dealt, number, depth)).finish(agents)
            chips.append(hand.won(seat, random))
    return summary(chips, 20)
