"""Swiss: a fixed number of rounds, in which players with like scores meet, by FIDE's Dutch rules."""

from dataclasses import replace

from arbiter.tournaments.formats import fide
from arbiter.tournaments.formats.base import Progress, RoundsFormat
from arbiter.tournaments.formats.plain_swiss import plain_round
from arbiter.tournaments.formats.tallies import by_points, places, points_of
from arbiter.tournaments.model import Pairing, Standing

TIE_BREAKS: tuple[fide.TieBreak, ...] = ("buchholz_cut_1", "buchholz", "sonneborn_berger", "direct_encounter", "wins")


class Swiss(RoundsFormat):
    """Someone who is not `in` gets no pairing, which counts as a round of no points."""

    most_entrants = 1000
    is_costly = True

    def rounds(self, progress: Progress) -> int:
        """The planned number of rounds, but no more than it takes for all to meet."""
        count = len(progress.competitors)
        return min(_planned(progress), count if count % 2 else count - 1)

    def pair(self, progress: Progress) -> list[Pairing]:
        if self._is_over(progress):
            return []
        boards = fide.dutch_round(progress.competitors, progress.pairings, progress.round + 1, _planned(progress))
        return _pairings(progress, boards) if boards else self.stand_in().pair(progress)

    def stand_in(self) -> RoundsFormat:
        return _PlainSwiss()

    def standings(self, progress: Progress) -> dict[int, Standing]:
        """Points count at once. Tie-breaks are those of the last whole round, as a game in play is no unplayed one."""
        in_play = min((pairing.round for pairing in progress.pairings if not pairing.result), default=None)
        whole = [pairing for pairing in progress.pairings if in_play is None or pairing.round < in_play]
        before = fide.standings(progress.competitors, whole, TIE_BREAKS, swiss=True)
        points = points_of(progress.pairings)
        ranks = places({entrant: (-points[entrant], standing.rank) for entrant, standing in before.items()})
        return {entrant: Standing(rank, points[entrant], before[entrant].tiebreaks) for entrant, rank in ranks.items()}

    def takes_late_entries(self, progress: Progress) -> bool:
        return 2 * progress.round < _planned(progress)

    def missed_rounds(self, progress: Progress, entrant: int) -> list[Pairing]:
        """Half a point for the first round, and nothing for any other."""
        boards = [pairing.board for pairing in progress.pairings if pairing.round == 1]
        return [Pairing(1, max(boards) + 1, entrant, result="half-bye")] if boards else []

    def _is_over(self, progress: Progress) -> bool:
        present = sum(competitor.status == "in" for competitor in progress.competitors)
        return present < 2 or progress.round >= self.rounds(progress)


class _PlainSwiss(Swiss):
    """A Swiss without FIDE's engine, and so without tie-breaks."""

    def pair(self, progress: Progress) -> list[Pairing]:
        if self._is_over(progress):
            return []
        return [replace(pairing, facts={"plain": True}) for pairing in _pairings(progress, plain_round(progress))]

    def standings(self, progress: Progress) -> dict[int, Standing]:
        return by_points(progress.competitors, progress.pairings)


def _planned(progress: Progress) -> int:
    assert progress.plan.rounds
    return progress.plan.rounds


def _pairings(progress: Progress, boards: list[fide.Board]) -> list[Pairing]:
    round = progress.round + 1
    return [
        Pairing(round, board, first, second, "bye" if second is None else None)
        for board, (first, second) in enumerate(boards, 1)
    ]
