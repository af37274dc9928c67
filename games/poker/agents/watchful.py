"""The hard house player for pot-limit Omaha and no-limit single draw."""

from random import Random

from games.poker.agents.steady import Steady
from games.poker.no_limit.betting import WAGERS, Betting
from games.poker.no_limit.memory import Memory
from tablehall import Json


class Watchful(Steady):
    """Plays as `Steady`, but believes a bet only as far as its maker seldom bets that much."""

    def __init__(self, random: Random | None = None) -> None:
        super().__init__(random)
        self._memory = Memory()

    def observe(self, view: Json) -> None:
        self._memory.learn(view)

    def _respect(self, view: Json) -> float:
        """Whoever bets so in one hand of three has no more than the best of three hands."""
        betting, models, share = Betting(view), self._memory.models(view), 1.0
        for seat, verb, amount in betting.replay(view):
            if seat in models and verb in WAGERS:
                share *= models[seat].betting_rate(betting, seat, betting.size(seat, amount))
        usual = super()._respect(view)
        return usual if share * usual <= 1 else 1 / share
