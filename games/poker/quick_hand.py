"""A fast path for learners: a hand of heads-up limit hold'em in which nobody can be all in.

It trusts its actions, and its views have only the keys that `encoding.py` reads. A test holds it to `Hand`.
"""

from games.poker.ranking import place
from games.poker.variants import LIMIT_CAP, VARIANTS
from tablehall import Json, Outcome

_STREETS = VARIANTS["limit"].streets
_MOST_BIG_BLINDS = sum(LIMIT_CAP * (1 + street.big) for street in _STREETS)
_HOLE_CARDS = 4


def can_be_quick(setup: Json) -> bool:
    stacks = setup["stacks"]
    heads_up_limit = setup["variant"] == "limit" and len(stacks) == 2
    return heads_up_limit and not setup["ante"] and min(stacks) > _MOST_BIG_BLINDS * setup["blinds"][1]


class QuickHand:
    def __init__(self, setup: Json) -> None:
        button, deck, (small, big) = setup["button"], setup["deck"], setup["blinds"]
        self.outcome: Outcome | None = None
        self.turn: tuple[int, ...] = (button,)
        self._setup, self._order = setup, [1 - button, button]
        self._holes = [deck[:2], deck[2:4]] if button else [deck[2:4], deck[:2]]
        self._board: list[str] = []
        self._round, self._street, self._bet_size, self._opened = 0, _STREETS[0].name, big, False
        self._bets = [big, small] if button else [small, big]
        self._stacks = [setup["stacks"][0] - self._bets[0], setup["stacks"][1] - self._bets[1]]
        self._pot = small + big
        self._folded: list[int] = []
        self._history = [
            {"seat": button, "street": self._street, "verb": "small blind", "amount": small},
            {"seat": 1 - button, "street": self._street, "verb": "big blind", "amount": big},
        ]

    def view(self, seat: int | None) -> Json:
        """A seat's view, which shares its lists with the hand and so lasts only until the next action."""
        assert seat is not None
        level = self._bets[1 - seat]
        total = level + self._bet_size if level < LIMIT_CAP * self._bet_size else None
        return {
            "variant": "limit",
            "blinds": self._setup["blinds"],
            "order": self._order,
            "seat": seat,
            "street": self._street,
            "hole": self._holes[seat],
            "board": self._board,
            "stacks": self._stacks,
            "bets": self._bets,
            "pot": self._pot,
            "folded": self._folded,
            "history": self._history,
            # These are read only on the seat's turn.
            "legal": ("raise" if level else "bet",),
            "to_call": level - self._bets[seat],
            "min_raise": total,
            "max_raise": total,
        }

    def apply(self, seat: int, action: str) -> None:
        if action == "fold":
            self._history.append({"seat": seat, "street": self._street, "verb": action, "amount": 0})
            self._folded.append(seat)
            self._settle(1 - seat, "a fold")
            return
        verb, _, raises = action.partition(" ")
        total = int(raises) if raises else self._bets[1 - seat]
        paid = total - self._bets[seat]
        self._history.append({"seat": seat, "street": self._street, "verb": verb, "amount": total if raises else paid})
        self._bets[seat] = total
        self._stacks[seat] -= paid
        self._pot += paid
        if raises or not self._opened:
            self.turn, self._opened = (1 - seat,), True
        elif self._round + 1 < len(_STREETS):
            self._deal_street()
        else:
            first, second = (place(hole + self._board) for hole in self._holes)
            self._settle(None if first == second else int(second < first), "showdown")

    def _deal_street(self) -> None:
        self._round += 1
        street = _STREETS[self._round]
        self._board = self._setup["deck"][_HOLE_CARDS : _HOLE_CARDS + len(self._board) + street.board]
        self._street, self._bet_size = street.name, self._setup["blinds"][1] * (1 + street.big)
        self.turn, self._bets, self._opened = (self._order[0],), [0, 0], False

    def _settle(self, winner: int | None, reason: str) -> None:
        first, second = before = self._setup["stacks"]
        lost = 0 if winner is None else before[1 - winner] - self._stacks[1 - winner]
        won = -lost if winner else lost
        self._stacks, self._bets, self._pot = [first + won, second - won], [0, 0], 0
        self.turn, self.outcome = (), Outcome((won, -won), reason)
