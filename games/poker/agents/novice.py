"""The easiest house player, for every variant."""

from games.poker.agents.steady import Steady
from tablehall import Json

_CURIOUS = 0.8  # How often it pays to see more, with a hand that should fold.
_SHY = 0.75  # How often it only checks or calls, with a hand that should bet.


class Novice(Steady):
    """Makes a beginner's mistakes: it calls too much, bets too seldom and too little, and never bluffs."""

    bluffs = 0.0
    pot_shares = (0.3, 0.5)

    def act(self, view: Json) -> str:
        action, roll = super().act(view), self.random.random()
        curious = _CURIOUS + 0.2 * self.temper.looseness
        if (action == "fold" and roll < curious) or (action.startswith(("bet", "raise")) and roll < _SHY):
            return "call" if view["to_call"] else "check"
        return action
