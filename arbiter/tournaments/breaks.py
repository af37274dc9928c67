"""The break between two rounds: when it ends, and what is said of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from arbiter.store.hall_time import HallTime
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.schedule import is_missed, round_time
from arbiter.tournaments.text import current_place, name_for, see_standings, write_wait
from components.runtime.zones import write_time
from tablehall import Notice, Text

LONGEST_NOTICE = 30
MOST_WITHDRAWN_NAMED = 10


@dataclass(eq=False)
class Breaks:
    time: HallTime
    registry: Registry
    announcer: Announcer
    unix_time: Callable[[], float]

    def begin(self, tournament: Tournament) -> None:
        """Begins the break after the round that has just ended. One that overran is followed by a plain break."""
        plan, round = tournament.plan, tournament.round
        tournament.state["break_after"] = round
        if (set_time := round_time(tournament, round + 1) or 0) > self.unix_time():
            tournament.due_at = set_time
        elif plan.pace != "word":
            self._end_in(tournament, plan.break_seconds)
        self.registry.save(tournament)
        if not self.is_over(tournament):
            self._tell(tournament)

    def cut_short(self, tournament: Tournament) -> None:
        self._end_in(tournament, 0)
        self.registry.save(tournament)

    def resume(self, tournament: Tournament) -> None:
        """After a pause, leaves people a moment to come back to their boards."""
        notice = min(tournament.plan.break_seconds, LONGEST_NOTICE)
        if tournament.is_in_break and self._left(tournament) < notice:
            self._end_in(tournament, notice)

    def hold_if_missed(self, tournament: Tournament) -> None:
        """Leaves a round to the organiser's word if the hall could not begin it at its set time: all would forfeit."""
        is_set = tournament.is_in_break and tournament.due_time is None and not tournament.paused
        if is_set and is_missed(tournament, tournament.due_at, self.unix_time()):
            tournament.due_at = None
            self.registry.save(tournament)
            self._tell(tournament, Text("The hall was down at the time set for the next."))

    def is_over(self, tournament: Tournament) -> bool:
        return self._left(tournament) <= 0

    def _left(self, tournament: Tournament) -> float:
        if tournament.due_time is not None:
            return tournament.due_time - self.time.now()
        return math.inf if tournament.due_at is None else tournament.due_at - self.unix_time()

    def _end_in(self, tournament: Tournament, seconds: float) -> None:
        tournament.due_time, tournament.due_at = self.time.now() + seconds, self.unix_time() + seconds

    def _tell(self, tournament: Tournament, mishap: Text | None = None) -> None:
        round, due_at = tournament.round, tournament.due_at
        over = Text("Round {round} of {name} is over.", round=round, name=tournament.name)
        if due_at is None or tournament.paused:
            following = Text("The next begins when the organiser says.")
        elif tournament.due_time is None:
            following = Text("The next begins on {time}.", time=write_time(due_at, tournament.plan.zone))
        else:
            following = Text("The next begins in {time}.", time=write_wait(due_at - self.unix_time()))

        def write(reader: Entrant | None, *, is_to_begin_it: bool = False) -> Notice:
            own = current_place(tournament, reader) if reader else None
            if is_to_begin_it:
                advice = Text('Type "start {id}" to begin the next.', id=tournament.id)
                text = Text.joined(" ", (over, own, mishap, _withdrawn(tournament))).with_advice(advice)
            else:
                text = Text.joined(" ", (over, own, mishap, following)).with_advice(see_standings(tournament))
            return Notice.of("break", text, tournament=tournament.id, round=round, due_at=due_at)

        awaited = tournament.organiser if due_at is None else None
        self.announcer.tell_each((one for one in tournament.active if one.jid != awaited), write)
        self.announcer.announce(tournament, write(None))
        if awaited:
            self.announcer.tell_organiser(tournament, write(tournament.entrant(awaited), is_to_begin_it=True))


def _withdrawn(tournament: Tournament) -> Text | None:
    """Who would miss the next round, for an organiser who may want to wait for them."""
    away = [one.jid for one in tournament.entrants.values() if one.status == "withdrawn"]
    if len(away) > MOST_WITHDRAWN_NAMED:
        return Text("{count:,} players are withdrawn.", count=len(away))
    names = ", ".join(name_for(jid, tournament.organiser) for jid in away)
    return Text("Withdrawn: {names}.", names=names) if away else None
