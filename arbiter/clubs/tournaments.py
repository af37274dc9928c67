"""Keeps a club's unfinished tournaments in step with who belongs to it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, exists, select

from arbiter.clubs.club import Club
from arbiter.clubs.membership import Membership
from arbiter.clubs.register import ClubRegister
from arbiter.feature import Feature, Restore, Spawn
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.director import Director
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.model import Entrant, Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.config.settings import Settings
from components.runtime.db import clubs, schema
from tablehall import Notice, Refusal, Text


@dataclass(eq=False)
class ClubTournaments(Feature):
    """Withdrawals follow a change of membership, as a refund waits for the database. `load` resumes them."""

    settings: Settings
    time: HallTime
    journal: Journal
    profiles: Profiles
    registry: Registry
    announcer: Announcer
    entries: Entries
    director: Director
    club_register: ClubRegister
    membership: Membership
    spawn: Spawn

    def load(self, connection: Connection) -> Restore:
        club = schema.clubs.c
        has_tournament = exists().where(schema.tournaments.c.club == club.name)
        unused = set(connection.scalars(select(club.name).where(club.closed_at.is_not(None), ~has_tournament)))
        return lambda: self.time.set_alarm("clubs", self.time.now(), partial(self._follow_all, unused))

    def follow(self, club: Club) -> None:
        """Passes a club's tournaments to a leader, and withdraws its former members. A closed club's are cancelled."""
        leaders = self.membership.acting_leaders(club) or club.those("leader")
        for tournament in self._of(club):
            if leaders and tournament.organiser not in leaders:
                self.registry.hand_over(tournament, leaders[0])
        self.spawn(self._withdraw_outsiders(club) if club.closed_at is None else self._wind_up(club))

    def _follow_all(self, unused: set[str]) -> None:
        """Calls `follow` for each club that has a tournament, and for the closed ones whose names are `unused`."""
        for name in unused | {tournament.plan.club for tournament in self.registry}:
            if name and (club := self.club_register.get(name)):
                self.follow(club)

    async def _withdraw_outsiders(self, club: Club) -> None:
        for tournament in self._of(club):
            for entrant in [one for one in tournament.active if self._must_go(club, tournament, one)]:
                with suppress(Refusal):  # The database is away.
                    await self.profiles.fetch([entrant.jid])
                    if self.registry.has(tournament) and self._must_go(club, tournament, entrant):
                        self._withdraw(tournament, entrant)

    def _must_go(self, club: Club, tournament: Tournament, entrant: Entrant) -> bool:
        """Whether to withdraw an entrant. Never from a freezeout in play, or a leader could oust a rival."""
        is_staked = tournament.plan.format == "freezeout" and tournament.status == "playing"
        return entrant.status == "in" and not (
            is_staked or club.has(entrant.jid) or self.settings.is_house(entrant.jid)
        )

    def _withdraw(self, tournament: Tournament, entrant: Entrant) -> None:
        self.entries.leave(tournament, entrant)
        text = Text("You are withdrawn from {name}, which is for the club's members.", name=tournament.name)
        self.announcer.tell(entrant, Notice.of("withdrawn", text, tournament=tournament.id, may_return=False))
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
