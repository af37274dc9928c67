"""Plain Swiss pairing, for a round that the Dutch rules cannot pair or that their engine has failed at.

It keeps what matters most: no two meet twice, nobody has two byes, and neighbours in the standings meet.
"""

from collections import Counter
from itertools import combinations

from arbiter.tournaments.formats.base import Progress
from arbiter.tournaments.formats.fide import Board
from arbiter.tournaments.formats.tallies import points_of, seat_balance
from arbiter.tournaments.model import PLAYED

_BYE = -1
"""Stands for the opponent of someone who has a bye."""


def plain_round(progress: Progress) -> list[Board]:
    """The boards for those who are `in`, from the top. Empty if some would have to meet again."""
    points = points_of(progress.pairings)
    waiting = sorted((one.number for one in progress.competitors if one.status == "in"), key=lambda one: -points[one])
    if len(waiting) % 2:
        waiting.append(_BYE)
    met = {frozenset(pairing.entrants) for pairing in progress.pairings if pairing.result in PLAYED}
    met |= {frozenset((pairing.first, _BYE)) for pairing in progress.pairings if pairing.result == "bye"}

    pairs = []
    # By Dirac's theorem, any 2r + 2 players can be paired after r rounds. So only the last few need a search.
    while len(waiting) > 2 * progress.round + 2:
        higher = waiting.pop(0)
        lower = next(one for one in waiting if frozenset((higher, one)) not in met)
        waiting.remove(lower)
        pairs.append((higher, lower))
    if not (rest := _closest_pairs(waiting, met)):
        return []

    lead = seat_balance(progress.pairings)
    return [_seat(higher, lower, lead) for higher, lower in sorted(pairs + rest, key=lambda pair: _BYE in pair)]


def _closest_pairs(players: list[int], met: set[frozenset[int]]) -> list[tuple[int, int]]:
    """Pairs all of them, each as near in the list as can be, or else none."""
    import networkx  # The arbiter's own process seldom needs it.

    graph = networkx.Graph()
    for high, low in combinations(range(len(players)), 2):
        if frozenset((players[high], players[low])) not in met:
            graph.add_edge(high, low, weight=(low - high) ** 2)
    matching = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [(players[high], players[low]) for high, low in matching] if 2 * len(matching) == len(players) else []


def _seat(higher: int, lower: int, lead: Counter[int]) -> Board:
    """The first seat goes to whoever has had it less."""
    if lower == _BYE:
        return higher, None
    return (lower, higher) if lead[lower] < lead[higher] else (higher, lower)
