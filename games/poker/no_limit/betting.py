"""The public state of a hand's betting, rebuilt from a view's history one action at a time."""

from collections.abc import Iterator
from copy import copy
from typing import Self

from games.poker.history import WAGERS, chips_put_in
from games.poker.variants import VARIANTS
from tablehall import Json

PREFLOP, FLOP, TURN, RIVER = range(4)
BLINDS = ("small blind", "big blind")
_CHOICES = (*WAGERS, "call", "check", "fold")


class Betting:
    def __init__(self, view: Json) -> None:
        """The state before the blinds of the view's hand, which may be under way or over."""
        self.big: int = view["blinds"][1]
        self.live: list[int] = list(view["order"])
        """The seats that have not folded, in the order in which they act after the flop."""
        self.dealt_in = len(self.live)
        self.stacks = _starting_stacks(view)
        self.paid = dict.fromkeys(self.live, 0)
        self._antes: int = view["ante"] * len(self.live)
        self.begin(PREFLOP)

    def begin(self, street: int) -> None:
        self.street = street
        self.bets = dict.fromkeys(self.paid, 0)
        self.level = 0 if street else self.big
        """The total that a call must match."""
        self.least_raise = self.big
        self.raises = 0
        """The bets and raises of this street."""
        self.callers = 0
        """How many have called the last of them, or the big blind."""
        self.raiser: int | None = None
        self._acted: set[int] = set()
        self._risked = self._to_win = 0

    def apply(self, seat: int, verb: str, amount: int) -> None:
        if verb in WAGERS:
            self._risked, self._to_win = amount - self.bets[seat], self.pot
            self.least_raise = max(self.least_raise, amount - self.level)
            self.level, self.raiser, self.callers, self._acted = amount, seat, 0, set()
            self.raises += 1
            amount -= self.bets[seat]
        elif verb == "fold":
            self.live.remove(seat)
        self.callers += verb == "call"
        if verb not in BLINDS:
            self._acted.add(seat)
        self.stacks[seat] -= amount
        self.bets[seat] += amount
        self.paid[seat] += amount

    def replay(self, view: Json) -> Iterator[tuple[int, str, int]]:
        """Applies a view's whole history. Yields the seat, verb and amount of each choice before it is applied."""
        streets = VARIANTS[view["variant"]].street_names
        for entry in view["history"]:
            seat, verb, amount = entry["seat"], entry["verb"], entry["amount"]
            if (street := streets.index(entry["street"])) > self.street:
                self.begin(street)
            if verb in _CHOICES:
                yield seat, verb, amount
            if verb in _CHOICES or verb in BLINDS:
                self.apply(seat, verb, amount)

    def after(self, seat: int, verb: str, amount: int) -> Self:
        """A copy in which the seat has acted."""
        other = copy(self)
        other.apply(seat, verb, amount)
        return other

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other.live, other._acted = list(self.live), set(self._acted)
        other.stacks, other.paid, other.bets = dict(self.stacks), dict(self.paid), dict(self.bets)
        return other

    @property
    def pot(self) -> int:
        return self._antes + sum(self.paid.values())

    @property
    def unopened(self) -> bool:
        """Whether nobody has raised the big blind yet."""
        return self.street == PREFLOP and not self.raises

    def owed(self, seat: int) -> int:
        return min(self.stacks[seat], self.level - self.bets[seat])

    def pot_for(self, seat: int) -> int:
        """As much of the pot as the seat has the chips to win."""
        most = self.paid[seat] + self.stacks[seat]
        return self._antes + sum(min(paid, most) for paid in self.paid.values())

    def rivals(self, seat: int) -> list[int]:
        return [other for other in self.live if other != seat]

    def yet_to_act(self, seat: int) -> list[int]:
        return [other for other in self.rivals(seat) if other not in self._acted and self.stacks[other] > 0]

    def has_position(self, seat: int) -> bool:
        """Whether the seat acts last after the flop, of those who have chosen to be in the pot."""
        later = self.live[self.live.index(seat) + 1 :]
        return not any(self.stacks[other] and (self.street or other in self._acted) for other in later)

    def most(self, seat: int) -> int:
        """The highest total that the seat can bet and have called."""
        theirs = max((self.bets[other] + self.stacks[other] for other in self.rivals(seat)), default=0)
        return min(self.bets[seat] + self.stacks[seat], theirs)

    def size(self, seat: int, total: int) -> float:
        """A bet or raise to this total, in pots, as far as it can be called."""
        return max(0, min(total, self.most(seat)) - self.level) / (self.pot + self.owed(seat))

    def bluff_needs(self, seat: int) -> float:
        """How often the seat must fold to the last bet for a bluff with no chance at a showdown to break even.

        Those who have yet to act share the defence.
        """
        risked = max(1, self._risked - (self.level - self.bets[seat] - self.owed(seat)))
        return float((risked / (risked + self._to_win)) ** (1 / (1 + len(self.yet_to_act(seat)))))


def _starting_stacks(view: Json) -> dict[int, int]:
    """Each seat's chips after the antes."""
    stacks = {seat: view["stacks"][seat] - view["winnings"][seat] for seat in view["order"]}
    for (seat, _), chips in chips_put_in(view["history"]).items():
        stacks[seat] += chips
    if returned := view["returned"]:
        stacks[returned["seat"]] -= returned["amount"]
    return stacks
