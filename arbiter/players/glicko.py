"""Glicko-2, by the steps of Mark Glickman's "Example of the Glicko-2 system". The constants are lichess's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

TAU = 0.75
PERIODS_A_DAY = 0.21436
LEAST_DEVIATION, PROVISIONAL_DEVIATION, MOST_DEVIATION = 45, 110, 500
MOST_VOLATILITY = 0.1
_SCALE = 173.7178
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Glicko:
    rating: float = 1500
    deviation: float = MOST_DEVIATION
    volatility: float = 0.09

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_DEVIATION

    def __str__(self) -> str:
        return f"{round(self.rating)}{'?' * self.provisional}"

    def after(self, results: Sequence[tuple["Glicko", float]], periods: float = 1, tau: float = TAU) -> "Glicko":
        """The rating after scoring so against these opponents, `periods` after it was last changed."""
        mu, phi = (self.rating - 1500) / _SCALE, self.deviation / _SCALE
        information = surprise = 0.0
        for opponent, score in results:
            g = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-g * (mu - (opponent.rating - 1500) / _SCALE)))
            information += g * g * expected * (1 - expected)
            surprise += g * (score - expected)
        sigma = _volatility(self.volatility, phi, 1 / information, surprise / information, tau)
        phi = 1 / math.sqrt(1 / (phi * phi + periods * sigma * sigma) + information)
        return Glicko(1500 + _SCALE * (mu + phi * phi * surprise), _SCALE * phi, sigma)

    def after_game(self, opponent: "Glicko", score: float, days: float) -> "Glicko":
        """The rating after one game, whose deviation has first grown with the `days` since the game before."""
        new = self.after([(opponent, score)], max(0.0, days) * PERIODS_A_DAY)
        deviation = min(max(new.deviation, LEAST_DEVIATION), MOST_DEVIATION)
        return replace(new, deviation=deviation, volatility=min(new.volatility, MOST_VOLATILITY))


def _volatility(sigma: float, phi: float, v: float, delta: float, tau: float) -> float:
    """The new volatility, by step 5."""
    a, spread = math.log(sigma * sigma), phi * phi + v

    def f(x: float) -> float:
        return math.exp(x) * (delta**2 - spread - math.exp(x)) / (2 * (spread + math.exp(x)) ** 2) - (x - a) / tau**2

    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = a - tau
        while f(b) < 0:
            b -= tau
    return math.exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """The Illinois method, between two points at which the signs differ."""
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return a
