"""What `my data` shows of tournaments, and how a member is erased from them. Their results stay, under a pseudonym."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection, select, update

from arbiter.feature import Spawn
from arbiter.feature.personal_data import Erasure, PersonalData, first_rows
from arbiter.players.pseudonyms import ERASED_DOMAIN
from arbiter.tournaments.director import Director
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.db.schema import barred_entrants, entrants, pairings, tournaments
from tablehall import Json, Refusal, Text

_ERASED = f"erased@{ERASED_DOMAIN}"
"""Stands in memory for any pseudonym, until the tournament is next loaded."""


@dataclass(eq=False)
class TournamentData(PersonalData):
    columns = (entrants.c.jid, entrants.c.contact, barred_entrants.c.jid, tournaments.c.organiser, tournaments.c.name)

    registry: Registry
    entries: Entries
    director: Director
    spawn: Spawn

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        shown = (column for column in tournaments.c if column.name not in ("terms", "state", "due_time"))
        organised = select(*shown).where(tournaments.c.organiser == jid).order_by(tournaments.c.made_at)
        entered = select(entrants).where(entrants.c.jid == jid).order_by(entrants.c.joined_at)
        is_theirs = (pairings.c.first == entrants.c.number) | (pairings.c.second == entrants.c.number)
        paired = (
            select(pairings)
            .join(entrants, (entrants.c.tournament == pairings.c.tournament) & is_theirs)
            .where(entrants.c.jid == jid)
            .order_by(*pairings.primary_key)
        )
        barred = select(barred_entrants).where(barred_entrants.c.jid == jid).order_by(barred_entrants.c.tournament)
        queries = {"barred_entrants": barred, "tournaments": organised, "entrants": entered, "pairings": paired}
        return {key: first_rows(connection, query, most) for key, query in queries.items()}

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure([partial(_rename, jid=jid, pseudonym=pseudonym)])

    def before_erasure(self, jid: str) -> None:
        """Takes the member out of their tournaments. One that could start only on their word is called off."""
        self.registry.forget_finished()
        for tournament, entrant in self.registry.entries(jid):
            if entrant.status in ("in", "withdrawn"):
                self.entries.leave(tournament, entrant, "removed")
            self.registry.rename(tournament, entrant, _ERASED)
        for tournament in self.registry:
            self.registry.lift_bar(tournament, jid)
            if tournament.organiser == jid:
                plan = replace(tournament.plan, name=None, weekly=False)
                tournament.organiser, tournament.plan = _ERASED, plan
                self.registry.save(tournament)
                if tournament.status == "waiting" and plan.starts_at is None and plan.club is None:
                    self.spawn(self._cancel(tournament))

    async def _cancel(self, tournament: Tournament) -> None:
        with suppress(Refusal):
            await self.director.cancel(tournament, Text("Its organiser has left the hall."))


def _rename(connection: Connection, jid: str, pseudonym: str) -> None:
    connection.execute(update(entrants).where(entrants.c.jid == jid).values(jid=pseudonym, contact=None))
    connection.execute(update(tournaments).where(tournaments.c.organiser == jid).values(organiser=pseudonym, name=None))
