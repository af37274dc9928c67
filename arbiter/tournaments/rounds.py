"""`Rounds`: the conductor of the formats that are played in rounds.

The standings, the next legs of matches and who is out all follow from the pairings. They are worked out again after
every change and every restart, and only then is the next round paired.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from arbiter.feature import Spawn
from arbiter.lobby.seating import Seating
from arbiter.store.hall_time import HallTime
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.breaks import Breaks
from arbiter.tournaments.conductor import Conductor
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.format_jobs import FormatJobs
from arbiter.tournaments.formats import FORMATS
from arbiter.tournaments.formats.base import Progress, RoundsFormat
from arbiter.tournaments.model import Entrant, Pairing, Result, Standing, Tournament
from arbiter.tournaments.pairing_tables import PairingTables
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.text import how_to_return, occasion, round_name, see_standings
from tablehall import Notice, Refusal, Text

MOST_BOARDS_ANNOUNCED = 20


class _Recount(NamedTuple):
    standings: dict[int, Standing]
    further_games: list[Pairing]
    eliminated: set[int]
    rounds: int


@dataclass(eq=False)
class Rounds(Conductor):
    time: HallTime
    seating: Seating
    registry: Registry
    announcer: Announcer
    endings: Endings
    breaks: Breaks
    pairing_tables: PairingTables
    format_jobs: FormatJobs
    spawn: Spawn
    _outdated: set[str] = field(default_factory=set)
    """The ids of the tournaments that have changed since their standings were last recounted."""
    _recounted_at: WeakKeyDictionary[Tournament, float] = field(default_factory=WeakKeyDictionary)
    _working: set[Tournament] = field(default_factory=set)

    def most_entrants(self, tournament: Tournament) -> int:
        return _format(tournament).most_entrants

    def takes_entry(self, tournament: Tournament, returning: Entrant | None) -> bool:
        if returning:
            return returning.number not in _format(tournament).eliminated(Progress.of(tournament))
        return _format(tournament).takes_late_entries(Progress.of(tournament))

    def start(self, tournament: Tournament) -> None:
        tournament.rounds = _format(tournament).rounds(Progress.of(tournament))
        self.mark_outdated(tournament)

    def entered(self, tournament: Tournament, entrant: Entrant) -> None:
        if tournament.status == "playing":
            self._add_missed_rounds(tournament, entrant)
            self.mark_outdated(tournament)

    def leave(self, tournament: Tournament, entrant: Entrant) -> None:
        if tournament.status == "playing":
            self.mark_outdated(tournament)

    def score(self, tournament: Tournament, games: Sequence[Pairing]) -> None:
        self.mark_outdated(tournament)

    def handle_no_show(self, tournament: Tournament, no_show: Entrant) -> None:
        """Withdraws a no-show, who would else hold up every round. In a league they lose only that game."""
        if no_show.status != "in" or not tournament.has_rounds_left:
            return
        no_show.status = "withdrawn"
        self.registry.save_entrant(tournament, no_show)
        self.mark_outdated(tournament)
        text = Text("You made no first move, so you are withdrawn from {name}.", name=tournament.name)
        if may_return := self.takes_entry(tournament, no_show):
            text = text.with_advice(how_to_return(tournament))
        self.announcer.tell(no_show, Notice.of("withdrawn", text, tournament=tournament.id, may_return=may_return))

    def mark_outdated(self, tournament: Tournament) -> None:
        self._outdated.add(tournament.id)

    def resume(self, tournament: Tournament) -> None:
        self.mark_outdated(tournament)  # A fault that paused it may have cut a recount short.
        self.breaks.resume(tournament)

    async def correct(self, tournament: Tournament, pairing: Pairing, result: Result) -> None:
        """Stores the result. A finished tournament is never recounted later, so its new standings go with it."""
        corrected, is_over = replace(pairing, result=result), tournament.status == "finished"
        if why := _format(tournament).objection_to_correction(Progress.of(tournament), corrected, is_over=is_over):
            raise Refusal("illegal", why)
        if is_over:
            before = _results(tournament)
            pairings = [corrected if one is pairing else one for one in tournament.pairings]
            progress = replace(Progress.of(tournament), pairings=pairings)
            recount = await self.format_jobs.run(_recount, _format(tournament), progress)
            if self.registry.get(tournament.id) is not tournament or _has_corrections(tournament, before):
                raise Refusal("stale", Text("The tournament has changed meanwhile. Try again."))
            self.registry.rank(tournament, recount.standings)
            self._mark_eliminated(tournament, recount.eliminated)
        else:
            self.mark_outdated(tournament)
        self.registry.set_result(tournament, pairing, result, corrected=True)

    def advance(self, tournament: Tournament) -> None:
        self.breaks.hold_if_missed(tournament)
        if tournament not in self._working and (self._is_recount_due(tournament) or self._is_round_due(tournament)):
            self._working.add(tournament)
            self.spawn(self._work(tournament))

    def _is_recount_due(self, tournament: Tournament) -> bool:
        if tournament.id not in self._outdated:
            return False
        last, lag = self._recounted_at.get(tournament), tournament.ranking_seconds
        return not (lag and tournament.undecided and last is not None and self.time.now() < last + lag)

    def _is_round_due(self, tournament: Tournament) -> bool:
        """Whether the next round is to be paired now. After the last, that finds that there is none."""
        if tournament.paused or tournament.undecided:
            return False
        if not tournament.has_rounds_left:
            return True
        return self.seating.is_open and (tournament.round == 0 or self.breaks.is_over(tournament))

    async def _work(self, tournament: Tournament) -> None:
        try:
            with self.endings.guarding(tournament):
                while self.registry.has(tournament):
                    if self._is_recount_due(tournament):
                        await self._recount(tournament)
                    elif self._is_round_due(tournament):
                        await self._pair(tournament)
                    else:
                        break
                    self.pairing_tables.open_due(tournament)
        finally:
            self._working.discard(tournament)

    async def _recount(self, tournament: Tournament) -> None:
        self._outdated.discard(tournament.id)
        self._recounted_at[tournament] = self.time.now()
        before = _results(tournament)
        recount = await self.format_jobs.run(_recount, _format(tournament), Progress.of(tournament))
        if not self.registry.has(tournament):
            return
        self.registry.rank(tournament, recount.standings)
        if _has_corrections(tournament, before):
            return
        self.registry.add_pairings(tournament, recount.further_games)
        self._mark_eliminated(tournament, recount.eliminated)
        if tournament.rounds != recount.rounds:
            tournament.rounds = recount.rounds
            self.registry.save(tournament)
        has_ended = tournament.round and not (tournament.undecided or tournament.id in self._outdated)
        if has_ended and tournament.has_rounds_left and not tournament.is_in_break:
            self.breaks.begin(tournament)

    async def _pair(self, tournament: Tournament) -> None:
        before, paired, plan = _results(tournament), set(tournament.entrants), tournament.plan
        format = _format(tournament)
        is_costly = format.is_costly and tournament.has_rounds_left
        pairings = await self.format_jobs.run(_next_pairings, format, Progress.of(tournament), is_costly=is_costly)
        if not self.registry.has(tournament) or tournament.paused or _has_corrections(tournament, before):
            return
        if tournament.plan != plan:  # It has been ended early.
            return
        if not pairings:
            if tournament.id not in self._outdated:
                self.endings.finish(tournament)
            return
        self.registry.add_pairings(tournament, pairings)
        tournament.round, tournament.due_time, tournament.due_at = max(one.round for one in pairings), None, None
        self.registry.save(tournament)
        for latecomer in (tournament.entrants[number] for number in tournament.entrants.keys() - paired):
            latecomer.first_round = tournament.round + 1
            self.registry.save_entrant(tournament, latecomer)
            self._add_missed_rounds(tournament, latecomer)
        self._tell_of_round(tournament, pairings)
        self.mark_outdated(tournament)

    def _add_missed_rounds(self, tournament: Tournament, entrant: Entrant) -> None:
        had = {pairing.round for pairing in tournament.pairings if entrant.number in pairing.entrants}
        missed = _format(tournament).missed_rounds(Progress.of(tournament), entrant.number)
        self.registry.add_pairings(tournament, [pairing for pairing in missed if pairing.round not in had])

    def _mark_eliminated(self, tournament: Tournament, eliminated: set[int]) -> None:
        """Marks these entrants as out, and any others who were as in again, as after a corrected result."""
        for entrant in tournament.entrants.values():
            is_out = entrant.number in eliminated
            if entrant.status == ("in" if is_out else "out"):
                entrant.status = "out" if is_out else "in"
                self.registry.save_entrant(tournament, entrant)
                if is_out and tournament.has_rounds_left:
                    text = Text("You are out of {name}. You will be told your place at the end.", name=tournament.name)
                    notice = Notice.of("eliminated", text, tournament=tournament.id)
                    self.announcer.tell(entrant, notice)

    def _tell_of_round(self, tournament: Tournament, pairings: list[Pairing]) -> None:
        games = [pairing for pairing in pairings if pairing.second is not None]
        if tournament.plan.pace == "at-once":
            heading = Text.plural("{count} game begins.", "All {count:,} games begin.", len(games))
        else:
            heading = Text("{round} begins.", round=round_name(tournament.round, tournament.rounds))
            alone = {one.first: one for one in pairings if one.second is None}
            resting = (entrant for entrant in tournament.active if entrant.number in alone)
            self.announcer.tell_each(resting, lambda entrant: _bye(tournament, alone[entrant.number]))
        boards = (
            Text.joined(Text(" v "), (tournament.entrants[number].jid for number in game.entrants))
            for game in games[:MOST_BOARDS_ANNOUNCED]
        )
        byes = [tournament.entrants[one.first].jid for one in pairings if one.result == "bye"]
        byes_named = (Text("{name} has a bye.", name=jid) for jid in byes[:MOST_BOARDS_ANNOUNCED])
        text = Text.joined("\n", (heading, *boards, *byes_named))
        notice = Notice.of("round", text, tournament=tournament.id, round=tournament.round)
        self.announcer.announce(tournament, notice)


def _format(tournament: Tournament) -> RoundsFormat:
    return FORMATS[tournament.plan.format]


def _results(tournament: Tournament) -> dict[tuple[int, int, int], str]:
    return {pairing.key: pairing.result for pairing in tournament.pairings if pairing.result}


def _has_corrections(tournament: Tournament, before: dict[tuple[int, int, int], str]) -> bool:
    return not before.items() <= _results(tournament).items()


def _recount(format: RoundsFormat, progress: Progress) -> _Recount:
    further = format.further_games(progress)
    return _Recount(format.standings(progress), further, format.eliminated(progress), format.rounds(progress))


def _next_pairings(format: RoundsFormat, progress: Progress) -> list[Pairing]:
    """The next round, or in a league all the rounds."""
    pairings = format.pair(progress)
    while pairings and progress.plan.pace == "at-once":
        if not (more := format.pair(replace(progress, pairings=[*progress.pairings, *pairings]))):
            break
        pairings += more
    return pairings


def _bye(tournament: Tournament, pairing: Pairing) -> Notice:
    where = occasion(tournament, pairing)
    if pairing.result == "bye":
        text = Text("{occasion}: you have a bye, which counts as a win.", occasion=where)
    else:
        text = Text("{occasion}: you have no game.", occasion=where)
    advice = see_standings(tournament)
    return Notice.of(
        "bye", text.with_advice(advice), tournament=tournament.id, round=pairing.round, result=pairing.result
    )
