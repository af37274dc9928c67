"""Wraps each `Player` as an `Agent`, which plays from a seat's view. NumPy is imported only when one needs it."""

from random import Random
from typing import ClassVar

from games.poker.limit.extra import need_extra
from tablehall import Agent, Json, Refusal


def is_heads_up_limit(view: Json) -> bool:
    return view["variant"] == "limit" and len(view["order"]) == 2


class Caller(Agent):
    """Never raises or folds, at any table."""

    def act(self, view: Json) -> str:
        return _call(view)


class Raiser(Agent):
    """Makes the least raise whenever it may, at any table."""

    def act(self, view: Json) -> str:
        return _raise(view)


class LimitAgent(Agent):
    """Gets probabilities from the `Player` called `name`, and picks an action by them."""

    name: ClassVar[str]

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        need_extra(f"The {self.name} agent")
        from games.poker.limit.registry import new_player

        self.player = new_player(self.name)
        self._in_hand = False

    def probabilities(self, view: Json) -> tuple[float, float, float]:
        """The probabilities of (raise, call, fold) on the seat's turn.

        A bet counts as a raise, and a check as a call.
        """
        from games.poker.limit.views import spot_in

        if not is_heads_up_limit(view):
            raise Refusal(
                "illegal",
                f"The {self.name} agent plays only heads-up limit hold'em. "
                'Seat it at "poker limit heads-up", or use the house agent.',
            )
        if (spot := spot_in(view)) is None:
            return 0.0, 1.0, 0.0
        raising, calling, folding = self.player.probabilities(spot)[0].tolist()
        if view["min_raise"] is None:
            raising, calling = 0.0, calling + raising
        return (raising, calling, folding) if view["to_call"] else (raising, calling + folding, 0.0)

    def act(self, view: Json) -> str:
        return self.random.choices((_raise(view), _call(view), "fold"), self.probabilities(view))[0]

    def observe(self, view: Json) -> None:
        was_in_hand, self._in_hand = self._in_hand, bool(view["hole"] and view["pot"])
        is_own = view["seat"] is not None  # Whoever has lost their seat with the hand is shown a spectator's view.
        if was_in_hand and is_own and view["awards"] and self.player.hands_per_batch and is_heads_up_limit(view):
            from games.poker.limit.views import seen_in

            self.player.learn(seen_in(view))


class Equity(LimitAgent):
    name = "equity"


class Linear(LimitAgent):
    name = "linear"


class Cfr(LimitAgent):
    name = "cfr"


class Cfr5(LimitAgent):
    name = "cfr5"


class Dqn(LimitAgent):
    name = "dqn"


class Adaptive(LimitAgent):
    name = "adaptive"


def _call(view: Json) -> str:
    return next(verb for verb in ("check", "call", "bring-in", "pat") if verb in view["legal"])


def _raise(view: Json) -> str:
    return _call(view) if view["min_raise"] is None else f"{view['legal'][-1]} {view['min_raise']}"
