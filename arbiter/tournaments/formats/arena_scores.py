"""An arena's points, streaks and standings. They follow from its pairings, and grow by one game at a time.

A pairing's `facts` give its `actions`, and in `berserk` the entrants who halved their time.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from arbiter.tournaments.model import PLAYED, Entrant, Pairing, Standing

WIN, DRAW, BERSERK = 2, 1, 1
WINS_FOR_A_STREAK = 2
MOVES_FOR_A_DRAW = 10
MOVES_FOR_BERSERK = 7
GAINS_SHOWN = 10
UNRATED = 1500
PERFORMANCE_SPREAD = 500  # A win counts as so much above the opponent's rating, and a loss as so much below.


@dataclass(slots=True)
class ArenaTally:
    """One entrant's games so far."""

    points: int = 0
    games: int = 0
    wins: int = 0
    streak: int = 0
    """The games that they have just won in a row."""
    played: int = 0
    """The games that were not forfeited."""
    performances: float = 0
    """The sum of their performance ratings in those games."""
    drew_early: bool = False
    """Whether their latest game was a draw too short to score."""
    won_too_soon: bool = False
    """Whether their latest game was a win after berserk, too short for the extra point."""
    gains: tuple[tuple[int, int], ...] = ()
    """The round of each of their latest games, and what it scored."""

    @property
    def doubles(self) -> bool:
        """Whether their next game scores double."""
        return self.streak >= WINS_FOR_A_STREAK

    @property
    def performance(self) -> int:
        return round(self.performances / self.played) if self.played else 0


class ArenaScores:
    def __init__(self, entrants: Mapping[int, Entrant], pairings: Iterable[Pairing] = ()) -> None:
        self._entrants = entrants
        self.tallies: defaultdict[int, ArenaTally] = defaultdict(ArenaTally)
        for pairing in sorted(pairings, key=lambda pairing: pairing.key):
            self.add(pairing)

    def add(self, pairing: Pairing) -> dict[int, int]:
        """Counts the latest game of two entrants, and returns the points that each has gained by it."""
        if pairing.result is None or pairing.second is None:
            return {}
        sides = (pairing.first, pairing.second), (pairing.second, pairing.first)
        return {entrant: self._add_for(entrant, opponent, pairing) for entrant, opponent in sides}

    def order(self) -> list[int]:
        """The entrants by points, then by performance, then by seed. Whoever was removed comes last."""

        def key(entrant: Entrant) -> tuple[int, ...]:
            tally = self.tallies[entrant.number]
            return entrant.status == "removed", -tally.points, -tally.performance, entrant.seed

        return [entrant.number for entrant in sorted(self._entrants.values(), key=key)]

    def standings(self) -> dict[int, Standing]:
        return {number: _standing(rank, self.tallies[number]) for rank, number in enumerate(self.order(), 1)}

    def _add_for(self, entrant: int, opponent: int, pairing: Pairing) -> int:
        tally, score = self.tallies[entrant], pairing.score_of(entrant)
        tally.points += (points := _points(entrant, pairing, doubled=tally.doubles))
        tally.drew_early = score > 0 and not points
        tally.won_too_soon = score == 1 and _went_berserk(entrant, pairing) and _moves(pairing) < MOVES_FOR_BERSERK
        tally.gains = (*tally.gains, (pairing.round, points))[-GAINS_SHOWN:]
        tally.games += 1
        tally.wins += score == 1
        tally.streak = tally.streak + 1 if score == 1 else 0
        if pairing.result in PLAYED:
            tally.played += 1
            tally.performances += (self._entrants[opponent].rating or UNRATED) + PERFORMANCE_SPREAD * (2 * score - 1)
        return points


def _moves(pairing: Pairing) -> int:
    """How many moves the player who began has made."""
    return (int(pairing.facts.get("actions", 0)) + 1) // 2


def _went_berserk(entrant: int, pairing: Pairing) -> bool:
    return entrant in pairing.facts.get("berserk", ())


def _points(entrant: int, pairing: Pairing, *, doubled: bool) -> int:
    score, factor = pairing.score_of(entrant), 2 if doubled else 1
    moves = _moves(pairing)
    if score == 1:
        is_earned = _went_berserk(entrant, pairing) and moves >= MOVES_FOR_BERSERK
        return factor * WIN + (BERSERK if is_earned else 0)
    return factor * DRAW if score and (moves >= MOVES_FOR_A_DRAW or pairing.corrected) else 0


def _standing(rank: int, tally: ArenaTally) -> Standing:
    facts = {"games": tally.games, "wins": tally.wins, "streak": tally.doubles, "gains": [*map(list, tally.gains)]}
    return Standing(rank, tally.points, {"performance": tally.performance}, facts=facts)
