"""What an agent remembers of the others at its table, from one hand to the next."""

from games.poker.no_limit.betting import Betting
from games.poker.no_limit.opponent import Opponent
from tablehall import Json


class Memory:
    def __init__(self) -> None:
        self._opponents: dict[str | int, Opponent] = {}
        self._learnt_from: object = None

    def models(self, view: Json) -> dict[int, Opponent]:
        """The model of each other seat in the hand. Whoever has left the table is forgotten."""
        names = [name or seat for seat, name in enumerate(view.get("players") or [None] * len(view["stacks"]))]
        self._opponents = {name: self._opponents.get(name) or Opponent() for name in names}
        return {seat: self._opponents[names[seat]] for seat in view["order"] if seat != view["seat"]}

    def learn(self, view: Json) -> Betting | None:
        """Counts a finished hand's actions, and returns its betting. None if it is under way, or was counted before."""
        if not view["awards"] or self._learnt_from == hand_of(view):
            return None
        self._learnt_from = hand_of(view)
        betting, models = Betting(view), self.models(view)
        for seat, verb, amount in betting.replay(view):
            if seat in models:
                models[seat].note(betting, seat, verb, amount)
        return betting


def hand_of(view: Json) -> object:
    """A value that all of one seat's views of one hand share."""
    return view["hand"], view["commitment"], view["seat"]
