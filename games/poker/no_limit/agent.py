"""The agent for no-limit hold'em at any table."""

from random import Random

from games.poker.house_choice import Temper
from games.poker.no_limit.betting import BLINDS, BOARD_CARDS, STREETS, Betting
from games.poker.no_limit.holdings import holdings_on, numbered
from games.poker.no_limit.opponent import Opponent
from games.poker.no_limit.reading import Reading
from tablehall import Agent, Json


class Ranger(Agent):
    """Plays its range against the others' ranges, and learns their habits from each finished hand."""

    temper = Temper()

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self._opponents: dict[str | int, Opponent] = {}
        self._reading: Reading | None = None
        self._followed: tuple[object, list[Json]] = None, []
        self._learnt_from: object = None

    def act(self, view: Json) -> str:
        reading = self.reading(view)
        plan, holding = reading.plan(view), reading.ranges[reading.seat].holdings.holding(numbered(view["hole"]))
        roll = self.random.random()
        if roll < plan.raising[holding] and view["min_raise"] is not None:
            return f"{view['legal'][-1]} {min(max(plan.total, view['min_raise']), view['max_raise'])}"
        if not view["to_call"]:
            return "check"
        return "call" if roll < plan.raising[holding] + plan.calling[holding] else "fold"

    def observe(self, view: Json) -> None:
        if view["awards"] or view["seat"] in view["folded"]:
            self._reading, self._followed = None, (None, [])
        if view["awards"] and self._learnt_from != _hand(view):
            self._learnt_from = _hand(view)
            self._learn(view)

    def reading(self, view: Json) -> Reading:
        """Its reading of the view's hand, which is kept from one turn to the next."""
        hand, history = self._followed
        if not self._reading or hand != _hand(view) or view["history"][: len(history)] != history:
            self._reading = Reading(view, self._models(view), self.temper)
        self._followed = _hand(view), list(view["history"])
        self._reading.follow(view)
        return self._reading

    def _models(self, view: Json) -> dict[int, Opponent]:
        """The model of each other seat in the hand. Whoever has left the table is forgotten."""
        names = [name or seat for seat, name in enumerate(view.get("players") or [None] * len(view["stacks"]))]
        self._opponents = {name: self._opponents.get(name) or Opponent() for name in names}
        return {seat: self._opponents[names[seat]] for seat in view["order"] if seat != view["seat"]}

    def _learn(self, view: Json) -> None:
        betting, models = Betting(view), self._models(view)
        for step in view["history"]:
            seat, verb, amount = step["seat"], step["verb"], step["amount"]
            if (street := STREETS.index(step["street"])) > betting.street:
                betting.begin(street)
            if seat in models and verb not in BLINDS:
                models[seat].note(betting, seat, verb, amount)
            betting.apply(seat, verb, amount)
        # The last to bet must show first, so unlike other hands theirs is seen whether it wins or loses.
        for shown in view["shown"] if len(betting.live) > 1 else ():
            if shown["seat"] == betting.raiser and shown["seat"] in models:
                holdings = holdings_on(numbered(view["board"][: BOARD_CARDS[betting.street]]))
                strength = holdings.strength[holdings.holding(numbered(shown["cards"]))]
                models[shown["seat"]].note_shown_bet(weak=strength < 0.5)


def _hand(view: Json) -> object:
    return view["hand"], view["commitment"], view["seat"]
