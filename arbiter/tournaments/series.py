"""Weekly tournaments. Only the latest of a series is `weekly`. The commit that makes the next moves the flag."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.conductor import Gate
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.pairing_tables import PairingTables
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.schedule import next_week
from components.runtime.zones import write_time
from tablehall import Notice, Refusal, Text

MOST_UNHELD = 3
"""So many in a row that do not take place end a series."""
MOST_UNFINISHED = 8


@dataclass(eq=False)
class Series:
    registry: Registry
    announcer: Announcer
    pairing_tables: PairingTables
    gate: Gate
    unix_time: Callable[[], float]

    def latest(self, tournament: Tournament) -> Tournament | None:
        """The one of this tournament's series that has yet to start. None unless the series goes on."""
        return next((one for one in self._unfinished(tournament) if one.plan.weekly), None)

    def stop(self, latest: Tournament) -> None:
        latest.plan = replace(latest.plan, weekly=False)
        self.registry.save(latest)

    def continue_after(self, tournament: Tournament, id: str) -> None:
        """Makes the next of a series, with this unused id, if a weekly one has just started or been called off."""
        plan, state = tournament.plan, tournament.state
        if not plan.weekly or plan.starts_at is None:
            return
        tournament.series = tournament.series or tournament.id
        self.stop(tournament)
        self._replace_barred_organiser(tournament)
        unheld = state.get("unheld", 0) + 1 if tournament.cancelled else 0
        if reason := self._reason_to_end(tournament, unheld):
            text = Text.joined(" ", (Text("{name} will not be repeated.", name=tournament.name), reason))
            self._tell(tournament, Notice.of("series", text, tournament=tournament.id, next=None))
            return
        first, now = state.get("series_began_at", plan.starts_at), self.unix_time()
        starts_at = next_week(first, plan.zone, after=max(plan.starts_at, now))
        following = Tournament(id, tournament.organiser, replace(plan, starts_at=starts_at), tournament.terms, now)
        following.series, following.state = tournament.series, {"series_began_at": first, "unheld": unheld}
        self.registry.add(following)
        if plan.club:
            self.gate.announce(plan.club, following)
        # Translators: {name} is a weekly tournament's.
        text = Text("The next {name} starts on {time}.", name=tournament.name, time=write_time(starts_at, plan.zone))
        advice = Text('Players enter by typing "join {id}".', id=id)
        facts = {"tournament": tournament.id, "next": id, "starts_at": starts_at}
        self._tell(tournament, Notice("series", text.with_advice(advice), facts))

    def _replace_barred_organiser(self, tournament: Tournament) -> None:
        """A club's series belongs to the club, so it passes to a leader who can still play."""
        club, may_play = tournament.plan.club, self.pairing_tables.may_play
        if club and not may_play(tournament.organiser) and (able := [*filter(may_play, self.gate.leaders(club))]):
            self.registry.hand_over(tournament, able[0])

    def _reason_to_end(self, tournament: Tournament, unheld: int) -> Text | None:
        if unheld >= MOST_UNHELD:
            return Text("It has not taken place {count} times in a row.", count=unheld)
        if len(self._unfinished(tournament)) >= MOST_UNFINISHED:
            return Text("{count} of the series are unfinished, which is the most.", count=MOST_UNFINISHED)
        if not self.pairing_tables.may_play(tournament.organiser):
            return Text("Its organiser can no longer play here.")
        try:
            if club := tournament.plan.club:
                self.gate.check_organiser(club, tournament.organiser)
        except Refusal:
            return Text("Its club has been closed.")
        return None

    def _unfinished(self, tournament: Tournament) -> list[Tournament]:
        first = tournament.series or tournament.id
        return [one for one in self.registry if first in (one.id, one.series)]

    def _tell(self, tournament: Tournament, notice: Notice) -> None:
        self.announcer.announce(tournament, notice)
        self.announcer.tell_organiser(tournament, notice)
