"""How a tournament stops: it finishes, it is called off, or a fault pauses it.

How many entrants have been told of the end is stored after their notices have been sent. So a crash leaves nobody
untold, though a few may be told twice.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, Restore, Spawn
from arbiter.outbound.rpc import MOVING
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import AWAY
from arbiter.tournaments import rows
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.conductor import Gate
from arbiter.tournaments.model import UNTOLD_FROM, Entrant, Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.text import final_place, name_for, see_standings
from components.runtime.refusals import code_of
from tablehall import Notice, Refusal, Text

log = logging.getLogger(__name__)

MOST_WINNERS_NAMED = 5
RETELL_SECONDS = 1  # After a restart, the hall first learns who is online.


@dataclass(eq=False)
class Endings(Feature):
    time: HallTime
    registry: Registry
    announcer: Announcer
    gate: Gate
    spawn: Spawn
    unix_time: Callable[[], float]

    def load(self, connection: Connection) -> Restore:
        untold = rows.untold(connection)

        def tell_the_untold() -> None:
            for id in untold:
                self.spawn(self._tell_the_untold(id))

        def restore() -> None:
            self.time.set_alarm(("endings",), self.time.now() + RETELL_SECONDS if untold else None, tell_the_untold)

        return restore

    def finish(self, tournament: Tournament) -> None:
        """Ends a tournament whose standings are final, and tells everyone their place."""
        self._close(tournament)
        write = _final_writer(tournament)
        self._tell_of_end(tournament, tournament.entrants.values(), write)
        self._tell_onlookers(tournament, write(None))

    def call_off(self, tournament: Tournament, reason: Text | None, *, by: str | None = None) -> None:
        """Ends a tournament with no winner, and tells all but the person `by` whom it is done.

        A game that is being played goes on, since else an organiser could undo a rated game that they are losing.
        """
        tournament.cancelled = True
        self._close(tournament)
        notice = _called_off_notice(tournament, reason)
        self._tell_of_end(tournament, (one for one in tournament.active if one.jid != by), lambda _: notice)
        if tournament.plan.club and tournament.started_at is None:
            self.gate.announce_cancellation(tournament.plan.club, tournament, notice, by)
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
            if isinstance(error, Refusal) and code_of(error) in (AWAY, MOVING):
                return
            if tournament.status == "finished":
                log.exception("Tournament %s failed at its end.", tournament.id)
            elif self.registry.has(tournament) and not tournament.paused:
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

    def _tell_of_end(
        self, tournament: Tournament, entrants: Iterable[Entrant], write: Callable[[Entrant], Notice]
    ) -> None:
        untold = (entrant for entrant in entrants if entrant.number >= tournament.state[UNTOLD_FROM])
        self.announcer.tell_each(untold, write, partial(self.registry.note_untold, tournament))

    async def _tell_the_untold(self, id: str) -> None:
        """Goes on where a crash stopped. Why a tournament was called off is not stored, so these are not told that."""
        with suppress(Refusal):  # The database is away, and the next load tries again.
            tournament = await self.registry.find(id)
            if tournament.cancelled:
                self._tell_of_end(tournament, tournament.active, lambda _: _called_off_notice(tournament))
            else:
                self._tell_of_end(tournament, tournament.entrants.values(), _final_writer(tournament))

    def _tell_onlookers(self, tournament: Tournament, notice: Notice) -> None:
        self.announcer.announce(tournament, notice)
        if tournament.entrant(tournament.organiser) is None:
            self.announcer.tell_organiser(tournament, notice)


def _final_writer(tournament: Tournament) -> Callable[[Entrant | None], Notice]:
    """Writes the news of the end for each reader. What all have in common is worked out once."""
    winners, standings = _winners(tournament), [one.standing for one in tournament.entrants.values()]
    best = {one.points for one in standings if one.rank == 1 and one.tiebreaks}
    is_close = bool(winners) and any(one.rank == len(winners) + 1 and one.points in best for one in standings)
    return partial(_final_notice, tournament, winners, Text("First place went by tie-break.") if is_close else None)


def _winners(tournament: Tournament) -> list[str]:
    """Those in first place. If everyone's results are struck out of a round robin, they share it and have not won."""
    first = (one for one in tournament.entrants.values() if one.standing.rank == 1)
    return [one.jid for one in first if not one.standing.facts.get("struck_out")]


def _called_off_notice(tournament: Tournament, reason: Text | None = None) -> Notice:
    games = Text("Games that have begun go on as ordinary ones.") if tournament.undecided else None
    text = Text.joined(" ", (Text("{name} is called off.", name=tournament.name), reason, games))
    return Notice.of("tournament-ended", text, tournament=tournament.id, cancelled=True)


def _final_notice(tournament: Tournament, winners: list[str], how: Text | None, reader: Entrant | None) -> Notice:
    named = winners[:MOST_WINNERS_NAMED]
    names = Text.joined(Text(" and "), (name_for(jid, reader.jid if reader else None) for jid in named))
    if reader and winners == [reader.jid]:
        over = Text("{name} is over, and you have won it!", name=tournament.name)
    elif len(winners) == 1:
        over = Text("{name} is over, and {winner} has won it.", name=tournament.name, winner=names)
    else:
        if named == winners:
            shared = Text("{winners} share first place.", winners=names) if winners else None
        else:
            shared = Text.plural(
                "{count:,} player takes first place.", "{count:,} players share first place.", len(winners)
            )
        over = Text.joined(" ", (Text("{name} is over.", name=tournament.name), shared))
    own = final_place(tournament, reader) if reader else None
    text = Text.joined(" ", (over, how, own)).with_advice(see_standings(tournament))
    notice = Notice.of("tournament-ended", text, tournament=tournament.id, cancelled=False, winners=named)
    if reader:
        notice.data.update(rank=reader.standing.rank, points=reader.standing.points, prize=reader.standing.prize)
    return notice
