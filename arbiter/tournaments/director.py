"""The director, which makes tournaments, starts them, and keeps them moving.

It keeps no plan of what comes next. Once a second, and after each change, it looks at each tournament as it is and does
what is due, so a restart needs no path of its own. A note that a game has ended only makes it look sooner.
"""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection

from arbiter.feature import Feature, NoteHandlers, Restore, Spawn
from arbiter.live.lobby_reports import ChildClosed
from arbiter.lobby.seating import Seating
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.table.terms import Terms
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.breaks import Breaks
from arbiter.tournaments.conductor import Conductor, Gate
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.entries import Entries, check_unfinished
from arbiter.tournaments.limits import TournamentLimits
from arbiter.tournaments.model import NO_SHOWS, Pairing, Tournament
from arbiter.tournaments.pairing_tables import PairingTables
from arbiter.tournaments.plan import FormatName, Plan
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.reminders import Reminders
from arbiter.tournaments.results import Results
from arbiter.tournaments.schedule import is_missed
from arbiter.tournaments.series import Series
from arbiter.tournaments.text import has_started, how_to_resume, see_pairings, see_standings
from components.runtime.config.settings import Settings
from tablehall import Notice, Refusal, Text
from tablehall.seconds import DAY

TICK_SECONDS = 1
SWEEP_SECONDS = 10
IDLE_DAYS = 30
FEWEST_ENTRANTS = 2


@dataclass(eq=False)
class Director(Feature):
    settings: Settings
    time: HallTime
    profiles: Profiles
    seating: Seating
    registry: Registry
    announcer: Announcer
    endings: Endings
    breaks: Breaks
    results: Results
    pairing_tables: PairingTables
    tournament_limits: TournamentLimits
    entries: Entries
    series: Series
    reminders: Reminders
    gate: Gate
    conductors: Mapping[FormatName, Conductor]
    spawn: Spawn
    unix_time: Callable[[], float]
    _starting: set[Tournament] = field(default_factory=set)
    _is_scoring: bool = False
    _has_news: bool = False
    """Whether a game may have ended since results were last taken."""

    def notes(self) -> NoteHandlers:
        return {ChildClosed: self._hear_closed}

    def load(self, connection: Connection) -> Restore:
        def resume() -> None:
            for tournament in self.registry:
                if tournament.status == "playing":
                    self.conductor(tournament).mark_outdated(tournament)
            self._set_alarms()

        return resume

    def conductor(self, tournament: Tournament) -> Conductor:
        return self.conductors[tournament.plan.format]

    async def create(self, organiser: str, plan: Plan, terms: Terms) -> Tournament:
        """Makes a tournament, or raises a `Refusal` past a limit. The caller has checked that its organiser may."""
        id = await self.registry.unused_id(private=terms.private)
        if plan.club:  # It may have been closed meanwhile.
            self.gate.check_organiser(plan.club, organiser)
        self.tournament_limits.charge_organiser(organiser)  # After the wait, in which others may have made theirs.
        self.registry.add(tournament := Tournament(id, organiser, plan, terms, self.unix_time()))
        self._set_alarms()
        if plan.club:
            self.gate.announce(plan.club, tournament)
        return tournament

    def is_in_charge(self, tournament: Tournament, player: str) -> bool:
        """Whether a player is the organiser, or for a club's tournament one of the club's leaders."""
        club = tournament.plan.club
        return self.gate.is_leader(club, player) if club else player == tournament.organiser

    def may_direct(self, tournament: Tournament, player: str) -> bool:
        return player in self.settings.admins or self.is_in_charge(tournament, player)

    def check_may_direct(self, tournament: Tournament, player: str) -> None:
        if not self.may_direct(tournament, player):
            if tournament.plan.club:
                self.gate.check_organiser(tournament.plan.club, player)
            raise Refusal("forbidden", Text("Only its organiser, {name}, can do that.", name=tournament.organiser))

    def check_start(self, tournament: Tournament) -> None:
        """Raises a `Refusal` unless the tournament, or its next round, can begin now."""
        check_unfinished(tournament)
        if tournament.paused:
            raise Refusal(
                "illegal", Text("{name} is paused.", name=tournament.name).with_advice(how_to_resume(tournament))
            )
        if tournament.rounds and (left := len(tournament.undecided)):
            text = Text.plural(
                "{count} game of {name} has yet to end.",
                "{count:,} games of {name} have yet to end.",
                left,
                name=tournament.name,
            )
            raise Refusal("illegal", text.with_advice(see_pairings(tournament)))
        if tournament.status == "playing" and not tournament.is_in_break:
            text = Text("{name} is being played.", name=tournament.name)
            raise Refusal("illegal", text.with_advice(see_standings(tournament)))
        if tournament.status == "waiting" and len(tournament.entrants) < FEWEST_ENTRANTS:
            text = Text("It takes two players to start, and it has {count}.", count=len(tournament.entrants))
            advice = Text('Players enter by typing "join {id}".', id=tournament.id)
            raise Refusal("illegal", text.with_advice(advice))
        self.seating.check_open()

    async def start(self, tournament: Tournament) -> None:
        """Seeds the entrants and begins, or ends a break. Raises a `Refusal` if neither can be done."""
        next_id = await self.registry.unused_id(private=tournament.terms.private)
        if tournament.status == "waiting":
            await self.profiles.fetch(entrant.jid for entrant in tournament.entrants.values())
            await self._withdraw_barred(tournament)
        self.check_start(tournament)
        if tournament.status == "waiting":
            self._begin(tournament)
            self.series.continue_after(tournament, next_id)
        else:
            self.breaks.cut_short(tournament)
        self.advance(tournament)

    async def cancel(self, tournament: Tournament, reason: Text | None = None, *, by: str | None = None) -> None:
        """Calls a tournament off and gives back its fees, or raises a `Refusal` if it has finished."""
        next_id = await self.registry.unused_id(private=tournament.terms.private)
        await self.profiles.fetch(entrant.jid for entrant in tournament.entrants.values())
        check_unfinished(tournament)
        self.conductor(tournament).cancel(tournament)
        self.endings.call_off(tournament, reason, by=by)
        self.series.continue_after(tournament, next_id)

    def advance(self, tournament: Tournament) -> None:
        """Does what is due in a tournament. Call it after changing one."""
        if not self.registry.has(tournament):
            return
        with self.endings.guarding(tournament):
            self.reminders.send_due(tournament)
            if tournament.status == "playing":
                self._handle_no_shows(tournament)
                self.conductor(tournament).advance(tournament)
                self.pairing_tables.open_due(tournament)
            elif self._is_time_to_start(tournament) and tournament not in self._starting:
                self._starting.add(tournament)
                self.spawn(self._start_on_time(tournament))

    def score(self, tournament: Tournament, games: Sequence[Pairing]) -> None:
        with self.endings.guarding(tournament):
            self.conductor(tournament).score(tournament, games)
        self.advance(tournament)

    async def score_ended_games(self) -> None:
        """Scores every game that has ended by now. Raises a `Refusal` if the database is away."""
        has_more = True
        while has_more:
            scored, has_more = await self.results.take()
            self._score_each(scored)

    def _begin(self, tournament: Tournament) -> None:
        entrants = list(tournament.entrants.values())
        for entrant in entrants:
            entrant.rating = self.entries.rating(tournament, entrant.jid)
        for seed, entrant in enumerate(sorted(entrants, key=lambda one: (-(one.rating or 0), one.number)), 1):
            entrant.seed = seed
            self.registry.save_entrant(tournament, entrant)
        tournament.status, tournament.started_at = "playing", self.unix_time()
        self.conductor(tournament).start(tournament)
        self.registry.save(tournament)
        text = has_started(tournament)
        self.announcer.announce(tournament, Notice.of("tournament-started", text, tournament=tournament.id))

    def _handle_no_shows(self, tournament: Tournament) -> None:
        while tournament.with_no_shows:
            pairing = tournament.with_no_shows.pop(0)
            for number in pairing.facts.pop(NO_SHOWS):
                self.conductor(tournament).handle_no_show(tournament, tournament.entrants[number])
            self.registry.save_facts(tournament, pairing)

    def _is_time_to_start(self, tournament: Tournament) -> bool:
        starts_at = tournament.plan.starts_at
        return (
            starts_at is not None and starts_at <= self.unix_time() and self.seating.is_open and not tournament.paused
        )

    async def _start_on_time(self, tournament: Tournament) -> None:
        with self.endings.guarding(tournament), suppress(Refusal):  # The next tick tries again.
            if is_missed(tournament, tournament.plan.starts_at, self.unix_time()):
                await self.cancel(tournament, Text("The hall was down at the time set for its start."))
            elif len(tournament.entrants) < FEWEST_ENTRANTS:
                await self.cancel(tournament, Text("Too few players had entered."))
            else:
                await self.start(tournament)
        self._starting.discard(tournament)

    def _set_alarms(self) -> None:
        """Sets the alarms, while there is any tournament."""
        if any(self.registry):
            for key, seconds, ring in (("tick", TICK_SECONDS, self._tick), ("sweep", SWEEP_SECONDS, self._sweep)):
                if not self.time.is_set(alarm := ("director", key)):
                    self.time.set_alarm(alarm, self.time.now() + seconds, ring)

    def _tick(self) -> None:
        self._set_alarms()
        self._take_results()
        for tournament in self.registry:
            self.advance(tournament)

    def _hear_closed(self, _: str, note: ChildClosed) -> Coroutine[Any, Any, None] | None:
        self._take_results()
        return None if note.has_outcome else self._find_called_off()

    def _take_results(self) -> None:
        self._has_news = True
        if self.registry.in_play and not self._is_scoring:
            self._is_scoring = True
            self.spawn(self._score_all())

    async def _score_all(self) -> None:
        try:
            with suppress(Refusal):  # The database is away.
                while self._has_news:
                    self._has_news = False
                    await self.score_ended_games()
        finally:
            self._is_scoring = False

    async def _find_called_off(self) -> None:
        if self.registry.in_play:
            self._score_each(await self.results.find_called_off())

    def _score_each(self, scored: Mapping[Tournament, Sequence[Pairing]]) -> None:
        for tournament, games in scored.items():
            self.score(tournament, games)

    def _sweep(self) -> None:
        self._set_alarms()
        self.spawn(self._tidy())

    async def _tidy(self) -> None:
        """Handles called-off tables, banned entrants and idle tournaments, all of which can wait a few seconds."""
        with suppress(Refusal):  # The database is away, or a tournament has just finished.
            await self._find_called_off()
            for tournament in self.registry:
                await self._withdraw_barred(tournament)
                if self.registry.has(tournament):
                    self._correct_estimate(tournament)
                    await self._end_if_idle(tournament)

    async def _withdraw_barred(self, tournament: Tournament) -> None:
        """Withdraws those who have been banned since they entered, and guests who may no longer play."""
        if barred := [one for one in tournament.active if not self.pairing_tables.may_play(one.jid)]:
            await self.profiles.fetch(one.jid for one in barred)
            for entrant in barred:
                if self.registry.has(tournament) and entrant.status == "in":
                    self.entries.leave(tournament, entrant)

    def _correct_estimate(self, tournament: Tournament) -> None:
        """Moves `due_at`, which pages show, by any downtime that hall time has given back."""
        if tournament.due_time is not None and (left := tournament.due_time - self.time.now()) > 0:
            expected = self.unix_time() + left
            if abs(expected - (tournament.due_at or 0)) > 2 * TICK_SECONDS:
                tournament.due_at = expected
                self.registry.save(tournament)

    async def _end_if_idle(self, tournament: Tournament) -> None:
        """Calls off a tournament that has waited too long for its organiser's word."""
        is_waiting = tournament.plan.starts_at is None if tournament.status == "waiting" else tournament.is_in_break
        is_idle = tournament.paused or (is_waiting and tournament.due_at is None)
        since = tournament.state.get("idle_since")
        if is_idle == (since is None):
            tournament.state["idle_since"] = self.unix_time() if is_idle else None
            self.registry.save(tournament)
        elif since is not None and self.unix_time() - since > IDLE_DAYS * DAY:
            await self.cancel(tournament, Text("It has waited {days} days for its organiser.", days=IDLE_DAYS))
