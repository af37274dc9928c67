"""Keeps a club's unfinished tournaments in step with who belongs to it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from arbiter.clubs.club import Club
from arbiter.clubs.register import ClubRegister
from arbiter.feature import Feature, Restore, Spawn
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.tournaments.director import Director
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.config.settings import Settings
from components.runtime.db import clubs
from tablehall import Refusal, Text


@dataclass(eq=False)
class ClubTournaments(Feature):
    """A refund waits for the database, so it follows the change. What a crash cuts short is done on loading."""

    settings: Settings
    time: HallTime
    journal: Journal
    profiles: Profiles
    registry: Registry
    entries: Entries
    director: Director
    club_register: ClubRegister
    spawn: Spawn

    def load(self, connection: Connection) -> Restore:
        return lambda: self.time.set_alarm("clubs", self.time.now(), self._follow_all)

    def follow(self, club: Club) -> None:
        """Is called when a club has lost a member or a leader, or has been closed."""
        leaders = club.those("leader")
        for tournament in self._of(club):
            if leaders and tournament.organiser not in leaders:
                self.registry.hand_over(tournament, leaders[0])
        self.spawn(self._withdraw_outsiders(club) if club.closed_at is None else self._wind_up(club))

    def _follow_all(self) -> None:
        for name in {tournament.plan.club for tournament in self.registry}:
            if name and (club := self.club_register.get(name)):
                self.follow(club)

    async def _withdraw_outsiders(self, club: Club) -> None:
        for tournament in self._of(club):
            for entrant in [
                one for one in tournament.active if not (club.has(one.jid) or self.settings.is_house(one.jid))
            ]:
                with suppress(Refusal):  # The database is away.
                    await self.profiles.fetch([entrant.jid])
                    if self.registry.has(tournament) and entrant.status == "in" and not club.has(entrant.jid):
                        self.entries.leave(tournament, entrant)
                        self.director.advance(tournament)

    async def _wind_up(self, club: Club) -> None:
        """Cancels a closed club's tournaments, and frees its name if it never had one."""
        for tournament in self._of(club):
            with suppress(Refusal):  # It has just finished, or the database is away.
                await self.director.cancel(tournament, Text("Its club has been closed."))
        with suppress(Refusal):
            held = await self.journal.read(partial(clubs.events, name=club.name, private=True, limit=1))
            if not (held or self._of(club)) and self.club_register.get(club.name) is club:
                self.club_register.delete(club)

    def _of(self, club: Club) -> list[Tournament]:
        return [tournament for tournament in self.registry if tournament.plan.club == club.name]
