"""What the house does with every holding of its range in one spot. It is never told which of them it has.

It calls when its equity against the others' ranges pays the price, and always with enough of its range that a bluff
of that size gains little. It bets what is ahead when called, and adds bluffs in proportion to those hands.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import repeat
from math import prod
from operator import add, mul
from typing import NamedTuple

from games.poker.house_choice import Temper
from games.poker.no_limit.betting import PREFLOP, RIVER, Betting
from games.poker.no_limit.holdings import Floats
from games.poker.no_limit.opponent import Opponent, usual_folding, usual_opening
from games.poker.no_limit.ranges import Range, normalised

# Tuples of four are by street.
_BET_SIZES = (1.0, 0.6, 0.75, 0.75)  # In pots.
_VALUE_BETS = (0.52, 0.52, 0.54, 0.56)  # The equity that a bet for value has when it is called.
_VALUE_RAISES = (0.52, 0.62, 0.65, 0.68)
_BLUFFS = (1.2, 2.2, 1.6, 1.0)  # As a multiple of the river's proportion: earlier bluffs can still improve.
_REALISED_FIRST = (0.78, 0.78, 0.85, 1.0)  # The share of its equity that a call keeps, with more betting to come.
_REALISED_LAST = (0.9, 0.87, 0.92, 1.0)
_DEFENCE = (1.0, 0.85, 0.85, 0.85)  # Of the minimum defence frequency. A bluffer gives up the equity of a check.
_TRAPS = 0.2  # The share of the hands worth a bet that check or call instead, so that neither is safe to attack.
_COMMITTED = 0.4  # A bet of this share of the stack becomes an all-in.
_SHORT = 9  # With a stack of fewer starting pots, the first raise is all in.
_SHOVES = (0.58, 0.58, 0.34, 0.27, 0.21, 0.17, 0.14, 0.12, 0.11, 0.1)  # With seven pots, by how many have yet to act.


class Plan(NamedTuple):
    """For each holding, the chances of a bet or raise to `total`, and of a check or call. The rest fold."""

    total: int
    raising: Floats
    calling: Floats


@dataclass
class Spot:
    betting: Betting
    seat: int
    ranges: Mapping[int, Range]
    opponents: Mapping[int, Opponent]
    temper: Temper
    caution: float = 1

    def plan(self) -> Plan:
        betting, seat = self.betting, self.seat
        total = self._total()
        if total > betting.level and betting.unopened and betting.owed(seat):
            return self._open(total)
        equities = self._equities()
        raising = self._raising(total, equities) if total > betting.level else [0.0] * len(equities)
        staying = self._staying(equities, raising) if betting.owed(seat) else [1.0] * len(equities)
        return Plan(total, raising, [max(0, stays - raises) for stays, raises in zip(staying, raising, strict=True)])

    @property
    def _own(self) -> Range:
        return self.ranges[self.seat]

    def _total(self) -> int:
        """The total to bet or raise to. It is the same for every holding, so that the size tells nothing."""
        betting, seat = self.betting, self.seat
        most, pot = betting.most(seat), betting.pot + betting.owed(seat)
        if not betting.unopened:
            more = pot * (0.85 if betting.raises else _BET_SIZES[betting.street])
        elif most < _SHORT * betting.pot and most < 20 * betting.big:
            return most
        else:
            more = betting.big * (1.5 + betting.callers + (betting.callers > 0) / 2)
        total = betting.level + max(round(more), betting.least_raise)
        return most if total >= (0.75 if betting.street == RIVER else _COMMITTED) * most else total

    def _equities(self) -> list[float]:
        """Each holding's share of the pot against those who have matched the bet, or else against the next player."""
        betting, own = self.betting, self._own
        rivals = betting.rivals(self.seat)
        paid = [one for one in rivals if betting.bets[one] >= betting.level or not betting.stacks[one]] or rivals[:1]
        against = [own.holdings.equities(self.ranges[one].weights) for one in paid]
        if len(against) == 1:
            return against[0]
        if betting.street == RIVER:
            return [prod(shares) for shares in zip(*against, strict=True)]
        return [1 / (1 + sum(1 / max(share, 1e-6) - 1 for share in shares)) for shares in zip(*against, strict=True)]

    def _open(self, total: int) -> Plan:
        """Raises the best hands for its position and stack, and more of them if those behind fold too often."""
        betting, seat, own = self.betting, self.seat, self._own
        behind, all_in = len(betting.yet_to_act(seat)), total == betting.most(seat)
        if all_in:
            share = _SHOVES[behind] * (7 * betting.pot / total) ** 0.4
        else:
            _, timidity = self._folds(betting.after(seat, "raise", total))
            share = usual_opening(betting, seat) * min(1.2, max(0.9, timidity**0.7))
        share *= 0.7**betting.callers
        odds = share / max(0.01, 1 - share) * 2.4**self.temper.looseness
        scores = [strength + more for strength, more in zip(own.holdings.strength, own.holdings.promise, strict=True)]
        playing = own.best(odds / (1 + odds), scores)
        limps = 0.65 if self.temper.aggression < 0 and not all_in else 0
        raising = [plays * (1 - limps) for plays in playing]
        if betting.callers:
            playing = list(map(max, playing, self._priced_in(self._equities())))
        return Plan(total, raising, [plays - raises for plays, raises in zip(playing, raising, strict=True)])

    def _folds(self, after: Betting) -> tuple[float, float]:
        """The chance that all fold to the house's bet, and that chance as a multiple of the usual one."""
        rivals = after.rivals(self.seat)
        folds = prod(self.opponents[one].folding_rate(after, one) if after.stacks[one] else 0 for one in rivals)
        return folds, folds and folds / prod(usual_folding(after, one) for one in rivals)

    def _calling_range(self, after: Betting) -> Floats:
        """The weights of the hands that do not fold to the house's bet, of all its rivals together."""
        weights = [1e-12] * len(self._own.weights)
        for rival in after.rivals(self.seat):
            held = self.ranges[rival]
            chances = self.opponents[rival].staying(after, rival, held) if after.stacks[rival] else repeat(1)
            weights = list(map(add, weights, map(mul, held.weights, chances)))
        return normalised(weights)

    def _raising(self, total: int, equities: Floats) -> list[float]:
        betting, seat, own, aggression = self.betting, self.seat, self._own, self.temper.aggression
        street, pot, owed, all_in = betting.street, betting.pot, betting.owed(seat), total == betting.most(seat)
        after = betting.after(seat, "raise", total)
        (folds, timidity), called = self._folds(after), own.holdings.equities(self._calling_range(after))
        others = len(betting.live) - 2 if street else max(0, betting.callers - betting.unopened)
        needed = (_VALUE_RAISES if owed else _VALUE_BETS)[street] + 0.04 * min(others, 5) - 0.05 * aggression
        risk, final = total - betting.bets[seat], pot + total - betting.bets[seat] + total - betting.level
        if all_in and street != RIVER:  # No later bet can push it off its equity.
            needed -= 0.16 * pot / (pot + risk)
        needed += 0.1 * (self.caution - 1)
        traps = 0 if all_in else self._traps()
        value = [(1 - traps) * (equity > needed) for equity in called]

        size = betting.size(seat, total)
        proportion = size / (1 + size) * (1 if all_in else _BLUFFS[street]) * (0.6 if owed else 1) / (1 + others)
        proportion *= min(3, timidity**3) * 2**aggression
        gains = [
            folds * pot + (1 - folds) * ((equity + more) * final - risk) - max(0, now * (pot + owed) - owed)
            for equity, more, now in zip(called, own.holdings.promise, equities, strict=True)
        ]
        free = [float(equity <= needed and gain > -0.2 * pot) for equity, gain in zip(called, gains, strict=True)]
        bluffs = own.best(own.share(value) * proportion, gains, free)
        return [strong + weak for strong, weak in zip(value, bluffs, strict=True)]

    def _traps(self) -> float:
        """The share of its hands worth a bet that do not bet. There are none when no later bet could come."""
        betting, last = self.betting, not self.betting.yet_to_act(self.seat)
        if last and betting.street == RIVER:
            return 0
        usual = _TRAPS / 2 if betting.street == PREFLOP or (last and not betting.raises) else _TRAPS
        return usual * (1 - self.temper.aggression / 2) + 0.3 * (self.temper.aggression < 0)

    def _priced_in(self, equities: Floats) -> list[float]:
        """1 for each holding that the pot odds let call."""
        betting, seat = self.betting, self.seat
        owed, pot = betting.owed(seat), betting.pot_for(seat)
        depth = min(1, max(0, betting.most(seat) - betting.level) / (pot + owed) / 2)
        realised = (_REALISED_LAST if betting.has_position(seat) else _REALISED_FIRST)[betting.street]
        realised = (1 - depth * (1 - realised)) * 0.97 ** len(betting.yet_to_act(seat))
        price = owed * self.caution / (pot + owed * self.caution) / realised
        price *= 1 - 0.15 * depth * self.temper.looseness
        promise = self._own.holdings.promise
        return [float(equity + depth * more >= price) for equity, more in zip(equities, promise, strict=True)]

    def _staying(self, equities: Floats, raising: Floats) -> list[float]:
        """The chance that each holding does not fold: by the pot odds, and then as many more as the defence needs."""
        betting, own = self.betting, self._own
        staying = list(map(max, self._priced_in(equities), raising))
        if betting.raiser is None or betting.callers:
            return staying
        defence = (1 - betting.bluff_needs(self.seat)) * _DEFENCE[betting.street] / self.caution
        scores = [equity + more for equity, more in zip(equities, own.holdings.promise, strict=True)]
        more = own.best(defence - own.share(staying), scores, [1 - stays for stays in staying])
        return [stays + extra for stays, extra in zip(staying, more, strict=True)]
