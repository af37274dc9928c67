"""The agent for no-limit hold'em at any table."""

from random import Random

from games.poker.house_choice import Temper
from games.poker.no_limit.betting import Betting
from games.poker.no_limit.holdings import holdings_on, numbered
from games.poker.no_limit.memory import Memory, hand_of
from games.poker.no_limit.reading import Reading
from games.poker.variants import BOARD_CARDS
from tablehall import Agent, Json


class Ranger(Agent):
    """Plays its range against the others' ranges, and learns their habits from each finished hand."""

    temper = Temper()

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self._memory = Memory()
        self._reading: Reading | None = None
        self._followed: tuple[object, list[Json]] = None, []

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
        if betting := self._memory.learn(view):
            self._note_showdown(view, betting)

    def reading(self, view: Json) -> Reading:
        """The agent's reading of the view's hand, which is kept from one turn to the next."""
        hand, history = self._followed
        if not self._reading or hand != hand_of(view) or view["history"][: len(history)] != history:
            self._reading = Reading(view, self._memory.models(view), self.temper)
        self._followed = hand_of(view), list(view["history"])
        self._reading.follow(view)
        return self._reading

    def _note_showdown(self, view: Json, betting: Betting) -> None:
        """Notes whether the last bettor's hand was weak. They show first, so their hand is seen even when it loses."""
        models = self._memory.models(view)
        for shown in view["shown"] if len(betting.live) > 1 else ():
            if shown["seat"] == betting.raiser and shown["seat"] in models:
                holdings = holdings_on(numbered(view["board"][: BOARD_CARDS[betting.street]]))
                strength = holdings.strength[holdings.holding(numbered(shown["cards"]))]
                models[shown["seat"]].note_shown_bet(weak=strength < 0.5)
