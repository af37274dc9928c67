"""How a tournament stops: it finishes, it is called off, or a fault pauses it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from arbiter.outbound.rpc import MOVING
from arbiter.store.journal import AWAY
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.text import name_for, place_of, see_standings
from components.runtime.refusals import code_of
from tablehall import Notice, Refusal, Text

log = logging.getLogger(__name__)

MOST_WINNERS_NAMED = 5


@dataclass(eq=False)
class Endings:
    registry: Registry
    announcer: Announcer
    unix_time: Callable[[], float]

    def finish(self, tournament: Tournament) -> None:
        """Ends a tournament whose standings are final, and tells everyone their place."""
        self._close(tournament)
        first = [one.jid for one in tournament.entrants.values() if one.standing.rank == 1][:MOST_WINNERS_NAMED]
        write = partial(self._final_notice, tournament, first)
        self.announcer.tell_each(tournament.entrants.values(), write)
        self._tell_onlookers(tournament, write(None))

    def call_off(self, tournament: Tournament, reason: Text | None, *, by: str | None = None) -> None:
        """Ends a tournament with no winner, and tells all but the person `by` whom it is done.

        A game that is being played goes on, since else an organiser could undo a rated game that they are losing.
        """
        tournament.cancelled = True
        self._close(tournament)
        games = Text("Games that have begun go on as ordinary ones.") if tournament.undecided else None
        text = Text.joined(" ", (Text("{name} is called off.", name=tournament.name), reason, games))
        notice = Notice.of("tournament-ended", text, tournament=tournament.id, cancelled=True)
        self.announcer.tell_each((one for one in tournament.active if one.jid != by), lambda _: notice)
        if by == tournament.organiser:
            self.announcer.announce(tournament, notice)
        else:
            self._tell_onlookers(tournament, notice)

    @contextmanager
    def guarding(self, tournament: Tournament) -> Iterator[None]:
        """Pauses a tournament in whose code the block fails, so that the fault neither repeats nor stops others."""
        try:
            yield
        except Exception as error:
            is_passing = isinstance(error, Refusal) and code_of(error) in (AWAY, MOVING)
            if self.registry.has(tournament) and not (tournament.paused or is_passing):
                log.exception("Tournament %s failed, and is paused.", tournament.id)
                tournament.paused = True
                self.registry.save(tournament)
                text = Text("{name} is paused by a fault. Tell the hall's operator.", name=tournament.name)
                notice = Notice.of("tournament-fault", text, tournament=tournament.id)
                self.announcer.tell_each(tournament.active, lambda _: notice)
                self._tell_onlookers(tournament, notice)

    def _close(self, tournament: Tournament) -> None:
        tournament.status, tournament.ended_at, tournament.paused = "finished", self.unix_time(), False
        tournament.due_time = tournament.due_at = None
        self.registry.retire(tournament)

    def _tell_onlookers(self, tournament: Tournament, notice: Notice) -> None:
        self.announcer.announce(tournament, notice)
        if tournament.entrant(tournament.organiser) is None:
            self.announcer.tell_organiser(tournament, notice)

    def _final_notice(self, tournament: Tournament, winners: list[str], reader: Entrant | None) -> Notice:
        names = Text.joined(Text(" and "), (name_for(jid, reader.jid if reader else None) for jid in winners))
        if reader and winners == [reader.jid]:
            over = Text("{name} is over, and you have won it!", name=tournament.name)
        elif len(winners) == 1:
            over = Text("{name} is over, and {winner} has won it.", name=tournament.name, winner=names)
        else:
            shared = Text("{winners} share first place.", winners=names) if winners else None
            over = Text.joined(" ", (Text("{name} is over.", name=tournament.name), shared))
        own = Text("You finish in {place}.", place=place_of(tournament, reader)) if reader else None
        text = Text.joined(" ", (over, own)).with_advice(see_standings(tournament))
        notice = Notice.of("tournament-ended", text, tournament=tournament.id, cancelled=False, winners=winners)
        if reader:
            notice.data.update(rank=reader.standing.rank, points=reader.standing.points, prize=reader.standing.prize)
        return notice
