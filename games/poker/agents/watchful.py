"""The hard house player for pot-limit Omaha and no-limit single draw."""

from random import Random

from games.poker.agents.steady import Steady
from games.poker.history import WAGERS
from games.poker.no_limit.betting import Betting
from games.poker.no_limit.memory import Memory
from tablehall import Json


class Watchful(Steady):
    """Plays as `Steady`, but gives less weight to a bet, the more often that opponent bets so much."""

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self._memory = Memory()

    def observe(self, view: Json) -> None:
        self._memory.learn(view)

    def _respect(self, view: Json) -> float:
        """Caps the usual respect: whoever bets like this in one hand of three has at most the best of three hands."""
        betting, models, share = Betting(view), self._memory.models(view), 1.0
        for seat, verb, amount in betting.replay(view):
            if seat in models and verb in WAGERS:
                share *= models[seat].betting_rate(betting, seat, betting.size(seat, amount))
        usual = super()._respect(view)
        return usual if share * usual <= 1 else 1 / share
