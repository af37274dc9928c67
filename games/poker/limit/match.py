"""Measures one player against another on duplicate deals."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from games.poker.limit.deals import Deals
from games.poker.limit.engine import MOST_ACTIONS, play
from games.poker.limit.player import Floats, Player

SESSION = 10_000
"""The number of hands after which a player that learns is replaced by a new one."""


class Result(NamedTuple):
    """Winnings in thousandths of a big blind a hand."""

    mean: float
    margin: float
    """Half the width of the 95% interval."""

    @classmethod
    def of(cls, winnings: Floats) -> Self:
        return cls(float(1000 * winnings.mean()), float(1960 * winnings.std(ddof=1) / len(winnings) ** 0.5))

    def __str__(self) -> str:
        return f"{round(self.mean):+,} ± {self.margin:.0f}"


def match(first: Callable[[], Player], second: Callable[[], Player], deals: Deals, seed: int = 0) -> Result:
    """Returns what the first player wins from the second. Each argument makes a new player.

    Each deal is played again with the seats swapped, by players who have not seen it. Both plays sample their actions
    from the same random numbers, so luck cancels wherever the players agree.
    """
    random, won = np.random.default_rng(seed), []
    for start in range(0, len(deals.start), SESSION):
        part = deals.part(slice(start, start + SESSION))
        draws = random.random((len(part.start), MOST_ACTIONS))
        won.append(sum(_session((first(), second()), part, draws, swap) for swap in range(2)) / 2)
    return Result.of(np.hstack(won))


def _session(players: tuple[Player, Player], deals: Deals, draws: Floats, swap: int) -> Floats:
    """Plays the deals in batches, between which the players learn. Returns what the first won in each hand."""
    size, won = min(player.hands_per_batch or SESSION for player in players), []
    positions = (np.arange(len(draws)) + swap) % 2
    for start in range(0, len(draws), size):
        part = slice(start, start + size)
        played = play(players, deals.part(part), positions[part], draws[part])
        won.append(played.won)
        for side, player in enumerate(players):
            if player.hands_per_batch:
                player.learn(played.seen_by(side))
    return np.concatenate(won)
