"""Which tournament someone's words are for: the one that they name, the room's, or the only one that can be meant."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from sqlalchemy import Connection, select

from arbiter.commands.definition import Parameter
from arbiter.commands.paging import some
from arbiter.hall.call import Call
from arbiter.store.journal import Journal
from arbiter.table.details import Checks, passing
from arbiter.tournaments import ids
from arbiter.tournaments.conductor import Gate
from arbiter.tournaments.director import Director
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.powers import powers
from arbiter.tournaments.registry import SEE_TOURNAMENTS, Registry
from components.runtime.db.schema import entrants, tournaments
from tablehall import Refusal, Text
from tablehall.wire.text import without_advice

WHICHEVER = "tournament"
"""Stands for an id that is left to the hall to find."""
Purpose = Literal["join", "withdraw", "start", "standings"]

_NONE: dict[Purpose, Text] = {
    "join": Text("No tournament is open to you just now."),
    "withdraw": Text("You are not in a tournament."),
    "start": Text("You have no tournament that waits to start."),
    "standings": Text("There is no tournament just now."),
}


def _read_id(word: str) -> str:
    if word.lower().rstrip(".!") == WHICHEVER:
        return WHICHEVER
    if (id := ids.id_in(word)) is None:
        text = Text('"{word}" is not the id of a tournament.', word=word)
        raise Refusal("malformed", text.with_advice(SEE_TOURNAMENTS))
    return id


TOURNAMENT = Parameter("ID", _read_id)


@dataclass(eq=False)
class TournamentChoice:
    journal: Journal
    registry: Registry
    entries: Entries
    director: Director
    gate: Gate

    async def meant(self, call: Call, id: str | None, purpose: Purpose) -> Tournament:
        """Raises a `Refusal` if there is no such tournament, or to ask which is meant."""
        if id := (None if id == WHICHEVER else id) or ids.of_room(call.room):
            return await self.registry.find(id)
        likely = self.likely(call.player, purpose)
        if purpose == "standings" and not likely:
            likely = await self._last_or_any(call.player)
        if not likely:
            raise Refusal("not-found", _NONE[purpose].with_advice(Text('Type "tournaments" or "help tournaments".')))
        if len(likely) > 1:
            each = [Text('"{verb} {id}" ({name})', verb=purpose, id=one.id, name=one.name) for one in likely]
            advice = Text("Type {choices}.", choices=some(Text(" or "), each))
            raise Refusal("ambiguous", Text("Which tournament do you mean?").with_advice(advice))
        return likely[0]

    def likely(self, player: str, purpose: Purpose) -> list[Tournament]:
        """The unfinished tournaments that a command with no id may be for."""
        match purpose:
            case "join":
                open_now = [one for one in self.listed(player) if "join" in self.can(one, player)]
                return [one for one in open_now if self.registry.entrant(one, player)] or open_now
            case "withdraw":
                return [one for one, entrant in self.registry.entries(player) if entrant.status == "in"]
            case "start":
                theirs = (one for one in self.registry if one.organiser == player)
                return [one for one in theirs if one.status == "waiting" or one.is_in_break]
            case "standings":
                own = self.own(player)
                return [one for one in own if one.status == "playing"] or own

    def own(self, player: str) -> list[Tournament]:
        """The unfinished tournaments that a player has entered or organises, those that have started first."""
        own = (one for one in self.registry if self._is_own(one, player))
        return sorted(own, key=lambda one: (one.status == "waiting", one.plan.starts_at or 0))

    def listed(self, player: str) -> list[Tournament]:
        """The unfinished tournaments that a player may know of: their own first, and then those that start next."""

        def is_shown(one: Tournament) -> bool:
            club = one.plan.club
            return (
                not one.terms.private or self._is_own(one, player) or bool(club and self.gate.is_member(club, player))
            )

        def order(one: Tournament) -> tuple[bool, bool, float]:
            return not self._is_own(one, player), one.status != "waiting", one.plan.starts_at or 0

        return sorted(filter(is_shown, self.registry), key=order)

    def called(self, player: str, name: str) -> Tournament | None:
        """The one listed tournament to which its organiser has given this name."""
        named = [one for one in self.listed(player) if (one.plan.name or "").casefold() == name.casefold()]
        return named[0] if len(named) == 1 else None

    def can(self, tournament: Tournament, player: str) -> list[str]:
        """The commands that would be taken from a player now. It ignores blocks, which it would give away."""
        checks: Checks = {
            "join": partial(self.entries.check_join, tournament, player),
            "withdraw": partial(self.entries.check_withdraw, tournament, player),
        }
        if not self.director.may_direct(tournament, player):
            return passing(checks)
        return [*passing({**checks, "start": partial(self.director.check_start, tournament)}), *powers(tournament)]

    def barred(self, tournament: Tournament, player: str) -> str | None:
        """Why `can` lacks "join", in English and with no advice on what to type. None if it has it."""
        try:
            self.entries.check_join(tournament, player)
        except Refusal as refusal:
            return str(without_advice(refusal.text) or refusal.text)
        return None

    def _is_own(self, tournament: Tournament, player: str) -> bool:
        return tournament.organiser == player or self.registry.entrant(tournament, player) is not None

    async def _last_or_any(self, player: str) -> list[Tournament]:
        id = await self.journal.read(partial(_last_finished, player=player))
        return [await self.registry.find(id)] if id else self.listed(player)


def _last_finished(connection: Connection, player: str) -> str | None:
    column = tournaments.c
    is_own = column.id.in_(select(entrants.c.tournament).where(entrants.c.jid == player)) | (column.organiser == player)
    query = select(column.id).where(is_own, column.status == "finished", ~column.cancelled)
    return next(iter(connection.scalars(query.order_by(column.ended_at.desc()).limit(1))), None)
