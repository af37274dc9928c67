"""A model of one opponent: how often they bet each size and fold, and how many of the bets that they show are weak.

Whoever bets in a share of their chances is taken to bet that share of their range, mostly from the top. So the bets of
someone who always bets say nothing of their cards.
"""

from array import array
from bisect import bisect_left

from games.poker.habits import Habit
from games.poker.history import WAGERS
from games.poker.no_limit.betting import PREFLOP, Betting
from games.poker.no_limit.ranges import Range
from games.poker.variants import HOLDEM_STREETS

_OPENS = (0.5, 0.5, 0.45, 0.28, 0.21, 0.17, 0.15, 0.13, 0.12, 0.11)  # By how many have yet to act.
_HEADS_UP_OPENS = 0.85
_SIZES = (0, 1.3, 4, 15)  # In pots. Bets above each are counted apart.
_SPOTS = 6
_COUNTS = len(_SIZES) + 2  # In each spot: bets above each size, and folds to a small and to a large bet.
_WEAK_BETS = len(HOLDEM_STREETS) * _SPOTS * _COUNTS
_WEIGHT = 0.25  # What one action counts for, against `PRIOR_WEIGHT`.
_KEPT = 0.98  # The share of a count that is kept each time that its spot comes up again. People change their style.
_USUAL_WEAK_BETS = 0.22
_TRAPS = 0.25  # The share of the hands worth a bet that check or call instead.


def usual_opening(betting: Betting, seat: int) -> float:
    """The share of hands with which a sound player raises first from this seat."""
    return _HEADS_UP_OPENS if betting.dealt_in == 2 else _OPENS[len(betting.yet_to_act(seat))]


def usual_folding(betting: Betting, seat: int) -> float:
    """How often a sound player folds in this seat."""
    if betting.unopened:
        return 0.9 - usual_opening(betting, seat)
    return float(betting.bluff_needs(seat) ** (1.1 if betting.street else 1.4))


class Opponent:
    def __init__(self) -> None:
        self._counts = array("f", [0, 0]) * (_WEAK_BETS + 1)

    def note(self, betting: Betting, seat: int, verb: str, amount: int) -> None:
        """Counts an action, which `betting` has yet to apply."""
        size = betting.size(seat, amount) if verb in WAGERS else 0
        first, largest = _first_count(betting, seat), betting.size(seat, betting.most(seat))
        for band, least in enumerate(_SIZES):
            if largest > least:
                self._count(first + band, size > least)
        if betting.owed(seat):
            self._count(_fold_count(betting, seat), verb == "fold")

    def note_shown_bet(self, *, weak: bool) -> None:
        """Counts a last bet that was called. A weak hand is one that a random hand is ahead of."""
        self._count(_WEAK_BETS, weak)

    @property
    def wildness(self) -> float:
        """The share of their bets that are made whatever their cards. Half of such bets are weak."""
        return min(1, 2 * self._habit(_WEAK_BETS).estimate(_USUAL_WEAK_BETS))

    def betting_rate(self, betting: Betting, seat: int, size: float) -> float:
        """How often they bet about this many pots here, or more."""
        band = max(0, bisect_left(_SIZES, size) - 1)
        return self._habit(_first_count(betting, seat) + band).estimate(_usual_betting(betting, seat, size))

    def folding_rate(self, betting: Betting, seat: int) -> float:
        return self._habit(_fold_count(betting, seat)).estimate(usual_folding(betting, seat))

    def staying(self, betting: Betting, seat: int, held: Range) -> list[float]:
        """The chance that each holding does not fold."""
        return _blurred(held, 1 - self.folding_rate(betting, seat), self.wildness**3)

    def chances(self, betting: Betting, seat: int, held: Range, verb: str, amount: int) -> list[float]:
        """The chance that each holding would take an action other than a fold."""
        size = betting.size(seat, amount) if verb in WAGERS else 0
        blur = self.wildness ** (1 + betting.raises / 2 + (betting.street == PREFLOP))
        raising = _blurred(held, self.betting_rate(betting, seat, size), blur)
        if verb in WAGERS:
            return raising
        share = (1 - _TRAPS) * (betting.most(seat) > betting.level)
        staying = self.staying(betting, seat, held) if verb == "call" else [1.0] * len(raising)
        return [stays * (1 - share * raises) for stays, raises in zip(staying, raising, strict=True)]

    def _habit(self, count: int) -> Habit:
        return Habit(self._counts[2 * count], self._counts[2 * count + 1])

    def _count(self, count: int, taken: bool) -> None:
        self._counts[2 * count] = self._counts[2 * count] * _KEPT + _WEIGHT * taken
        self._counts[2 * count + 1] = self._counts[2 * count + 1] * _KEPT + _WEIGHT


def _blurred(held: Range, share: float, blur: float) -> list[float]:
    """Each holding's chance of an action that `share` of a range takes: its best with `blur` 0, and any with 1."""
    return [(1 - blur) * chance + blur * share for chance in held.near_the_top(share)]


def _usual_betting(betting: Betting, seat: int, size: float) -> float:
    if betting.unopened:
        rate = usual_opening(betting, seat) * 0.8 if betting.owed(seat) else 0.3
        return float(rate * (3 / max(3, size)) ** 0.7)
    if betting.raises:
        rate = 0.15 if betting.street or betting.raises > 1 or len(betting.live) == 2 else 0.08
    else:
        rate = (0.45 if betting.has_position(seat) else 0.3) * 2 / len(betting.live)
    return float(rate / max(1, size) ** 0.7)


def _first_count(betting: Betting, seat: int) -> int:
    """Where the counts of the seat's spot begin. A street's spots go by the raises so far, and by who is to come."""
    waiting = len(betting.yet_to_act(seat))
    if betting.raises:
        spot = 5 if betting.raises > 1 else 3 + (waiting > 0)
    else:
        spot = min(2, (waiting + 1) // 2 if betting.unopened else waiting)
    return (betting.street * _SPOTS + spot) * _COUNTS


def _fold_count(betting: Betting, seat: int) -> int:
    large = betting.owed(seat) > 0.6 * betting.pot_for(seat)
    return _first_count(betting, seat) + len(_SIZES) + large
