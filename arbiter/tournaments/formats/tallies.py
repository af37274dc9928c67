"""What several formats count: points, seats and places."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from arbiter.tournaments.formats.base import Competitor
from arbiter.tournaments.model import PLAYED, Pairing, Standing


def points_of(pairings: Iterable[Pairing]) -> defaultdict[int, float]:
    """Each entrant's points."""
    points: defaultdict[int, float] = defaultdict(float)
    for pairing in pairings:
        for entrant in pairing.entrants:
            points[entrant] += pairing.score_of(entrant)
    return points


def seat_balance(pairings: Iterable[Pairing]) -> Counter[int]:
    """How much more often each entrant has played in the first seat than in the second."""
    games = [pairing.entrants for pairing in pairings if pairing.result in PLAYED]
    balance = Counter(first for first, _ in games)
    balance.subtract(second for _, second in games)
    return balance


def places(keys: Mapping[int, tuple[float, ...]]) -> dict[int, int]:
    """Each entrant's place, with the lowest key first. Equal keys share a place, as in 1, 2, 2, 4."""
    place_of_key: dict[tuple[float, ...], int] = {}
    for place, key in enumerate(sorted(keys.values()), 1):
        place_of_key.setdefault(key, place)
    return {entrant: place_of_key[key] for entrant, key in keys.items()}


def by_points(competitors: Iterable[Competitor], pairings: Iterable[Pairing]) -> dict[int, Standing]:
    """Standings with no tie-break."""
    points = points_of(pairings)
    ranks = places({competitor.number: (-points[competitor.number],) for competitor in competitors})
    return {entrant: Standing(rank, points[entrant]) for entrant, rank in ranks.items()}
