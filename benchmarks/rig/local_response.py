"""Local best response (Lisý and Bowling, 2017) to the no-limit house, heads-up.

It knows the house's exact range and what each bet would make it fold, and takes the action that is best if the hand
were then checked down. What it wins is a lower bound on what a perfect opponent would.
"""

from collections.abc import Sequence
from copy import copy
from functools import partial
from itertools import accumulate
from random import Random

from benchmarks.rig.light_poker import LightHand, Result, deal, draw, summary
from games.poker.evaluator import evaluate_cards
from games.poker.no_limit.agent import Ranger
from games.poker.no_limit.holdings import PAIRS, Cards
from games.poker.variants import BOARD_CARDS
from tablehall import Agent, Json

SIZES = (0.5, 1, 1000)  # In pots.
SAMPLES = 100


class Responder(Agent):
    """Sits in seat 0 of `hand`, and only checks and calls before the street `first`."""

    hand: LightHand

    def __init__(self, house: Ranger, first: int, random: Random) -> None:
        super().__init__(random)
        self._house, self._first = house, first

    def act(self, view: Json) -> str:
        pot, owed, level = view["pot"], view["to_call"], max(view["bets"])
        passive = "call" if owed else "check"
        if self.hand.betting.street < self._first:
            return passive
        weights = self._weights()
        values = {passive: self._equity(weights) * (pot + owed) - owed} | ({"fold": 0} if owed else {})
        totals = (level + int(size * (pot + owed)) for size in SIZES if view["min_raise"])
        for total in {min(max(total, view["min_raise"]), view["max_raise"]) for total in totals}:
            staying = [weight * stays for weight, stays in zip(weights, self._staying(total), strict=True)]
            called, risk = sum(staying) / sum(weights), total - view["bets"][0]
            showdown = self._equity(staying) * (pot + risk + total - level) - risk if called else 0
            values[f"{view['legal'][-1]} {total}"] = (1 - called) * pot + called * showdown
        return max(values, key=values.__getitem__)

    def won(self) -> float:
        """Its chips from the finished hand, averaged over the house's range."""
        return self.hand.won(0, self.random, partial(self._any_of, self._totals))

    def observe(self, view: Json) -> None:
        """Takes the house's last range, before the house learns from the hand."""
        self._totals = list(accumulate(self._weights())) if len(self.hand.betting.live) > 1 else []

    def _any_of(self, totals: Sequence[float]) -> dict[int, Cards]:
        return {1: self.random.choices(PAIRS, cum_weights=totals)[0]}

    def _weights(self) -> list[float]:
        held, own = self._house.reading(self.hand.view(1)).ranges[1], set(self.hand.holes[0])
        return [weight * own.isdisjoint(pair) for pair, weight in zip(PAIRS, held.by_pair(), strict=True)]

    def _staying(self, total: int) -> list[float]:
        view = self.hand.view(1)
        reading = copy(self._house.reading(view))
        reading.betting, reading.ranges = copy(reading.betting), dict(reading.ranges)
        step = {"seat": 0, "street": view["street"], "verb": "raise", "amount": total}
        reading.follow(view | {"history": [*view["history"], step]})
        plan = reading.plan(view)
        return [plan.raising[holding] + plan.calling[holding] for holding in reading.ranges[1].holdings.of_pair]

    def _equity(self, weights: Sequence[float]) -> float:
        own, board = self.hand.holes[0], self.hand.board[: BOARD_CARDS[self.hand.betting.street]]
        won = 0.0
        for theirs in self.random.choices(PAIRS, weights, k=SAMPLES):
            full = board + draw(5 - len(board), own + board + theirs, self.random)
            mine, other = evaluate_cards(*full, *own), evaluate_cards(*full, *theirs)
            won += 0.5 if mine == other else mine < other
        return won / SAMPLES


def local_best_response(hands: int, first: int, seed: int) -> Result:
    random, chips = Random(seed), []
    for number in range(hands):
        if number % 1000 == 0:
            responder = Responder(house := Ranger(random), first, random)
        responder.hand = LightHand(deal(2, random), number)
        responder.hand.finish([responder, house])
        chips.append(responder.won())
    return summary(chips, 20)
