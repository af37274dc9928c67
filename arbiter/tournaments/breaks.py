"""The break between two rounds: when it ends, and what is said of it."""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter.store.hall_time import HallTime
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.schedule import round_time
from arbiter.tournaments.text import place_of, see_standings, wait
from tablehall import Notice, Text


@dataclass(eq=False)
class Breaks:
    time: HallTime
    registry: Registry
    announcer: Announcer
    unix_time: Callable[[], float]

    def begin(self, tournament: Tournament) -> None:
        """Begins the break after the round that has just ended."""
        plan, round = tournament.plan, tournament.round
        tournament.state["break_after"] = round
        if (set_time := round_time(tournament, round + 1)) is not None:
            tournament.due_at = set_time
        elif plan.pace != "word":
            self._end_in(tournament, plan.break_seconds)
        self.registry.save(tournament)
        if not self.is_over(tournament):
            self._tell(tournament)

    def cut_short(self, tournament: Tournament) -> None:
        self._end_in(tournament, 0)
        self.registry.save(tournament)

    def is_over(self, tournament: Tournament) -> bool:
        if tournament.due_time is not None:
            return tournament.due_time <= self.time.now()
        return tournament.due_at is not None and tournament.due_at <= self.unix_time()

    def _end_in(self, tournament: Tournament, seconds: float) -> None:
        tournament.due_time, tournament.due_at = self.time.now() + seconds, self.unix_time() + seconds

    def _tell(self, tournament: Tournament) -> None:
        round, due_at = tournament.round, tournament.due_at
        over = Text("Round {round} of {name} is over.", round=round, name=tournament.name)
        if due_at is None or tournament.paused:
            following = Text("The next begins when the organiser says.")
        else:
            following = Text("The next begins in {time}.", time=wait(due_at - self.unix_time()))

        def write(reader: Entrant | None, advice: Text) -> Notice:
            own = Text("You are in {place}.", place=place_of(tournament, reader)) if reader else None
            text = Text.joined(" ", (over, own, following)).with_advice(advice)
            return Notice.of("break", text, tournament=tournament.id, round=round, due_at=due_at)

        self.announcer.tell_each(tournament.active, lambda entrant: write(entrant, see_standings(tournament)))
        self.announcer.announce(tournament, write(None, see_standings(tournament)))
        if due_at is None:
            advice = Text('Type "start {id}" to begin it.', id=tournament.id)
            self.announcer.tell_organiser(tournament, write(None, advice))
