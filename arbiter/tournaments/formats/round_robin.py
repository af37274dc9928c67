"""Round robin: everyone meets everyone, once or twice, by Berger's tables."""

from collections import Counter

from arbiter.tournaments.formats import fide
from arbiter.tournaments.formats.base import Competitor, Progress, RoundsFormat
from arbiter.tournaments.formats.tallies import by_points
from arbiter.tournaments.model import PLAYED, Pairing, Standing

TIE_BREAKS: tuple[fide.TieBreak, ...] = ("direct_encounter", "sonneborn_berger", "wins")


class RoundRobin(RoundsFormat):
    """The schedule is fixed at the start. Someone who has left stays in it, and forfeits until they come back."""

    most_entrants = 32

    def rounds(self, progress: Progress) -> int:
        return _rounds_of_a_cycle(progress) * progress.plan.cycles

    def pair(self, progress: Progress) -> list[Pairing]:
        if progress.round >= self.rounds(progress):
            return []
        length = _rounds_of_a_cycle(progress)
        cycle, index = divmod(progress.round, length)
        order = list(range(1, length + 1))
        if cycle == 0 and progress.plan.cycles > 1:
            order[-2:] = reversed(order[-2:])  # C.05, annex 1: so that nobody has one colour three times running.
        boards = fide.berger_round(progress.competitors, order[index])
        pairings = []
        for board, (first, second) in enumerate(sorted(boards, key=lambda seats: seats[1] is None), 1):
            if second is not None and cycle % 2:
                first, second = second, first
            pairings.append(Pairing(progress.round + 1, board, first, second, "absent" if second is None else None))
        return pairings

    def standings(self, progress: Progress) -> dict[int, Standing]:
        struck = _struck_out(progress)
        counted = [competitor for competitor in progress.competitors if competitor.number not in struck]
        games = [pairing for pairing in progress.pairings if struck.isdisjoint(pairing.entrants)]
        last = Standing(len(counted) + 1, 0, dict.fromkeys(TIE_BREAKS, 0), facts={"struck_out": True})
        return self._rank(counted, games) | dict.fromkeys(struck, last)

    def stand_in(self) -> RoundsFormat:
        return _PlainRoundRobin()

    def _rank(self, competitors: list[Competitor], games: list[Pairing]) -> dict[int, Standing]:
        return fide.standings(competitors, games, TIE_BREAKS, swiss=False)


class _PlainRoundRobin(RoundRobin):
    """A round robin without tie-breaks."""

    def _rank(self, competitors: list[Competitor], games: list[Pairing]) -> dict[int, Standing]:
        return by_points(competitors, games)


def _rounds_of_a_cycle(progress: Progress) -> int:
    """In an odd field each player rests once, which takes one more round."""
    count = len(progress.competitors)
    return count if count % 2 else count - 1


def _struck_out(progress: Progress) -> set[int]:
    """Those who have left with under half their games played, whose results count for nobody (C.05 6.6)."""
    due = (len(progress.competitors) - 1) * progress.plan.cycles
    played = Counter(one for pairing in progress.pairings if pairing.result in PLAYED for one in pairing.entrants)
    return {one.number for one in progress.competitors if one.status != "in" and 2 * played[one.number] < due}
