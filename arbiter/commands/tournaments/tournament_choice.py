"""Which tournament someone's words are for: the one that they name, the room's, or the only one that can be meant."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from sqlalchemy import ColumnElement, Connection, select

from arbiter.commands.definition import Parameter
from arbiter.commands.paging import first_few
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
"""The word that may be typed in place of an id, to have the hall work out which tournament is meant."""
REMEMBERED_NAMES = 100
"""So many of a player's latest finished tournaments are known by name."""
Purpose = Literal["join", "withdraw", "start", "standings", "pairings"]

_NONE: dict[Purpose, Text] = {
    "join": Text("No tournament is open to you just now."),
    "withdraw": Text("You are not in a tournament."),
    "start": Text("You have no tournament that waits to start."),
    "standings": Text("There is no tournament just now."),
    "pairings": Text("There is no tournament just now."),
}


def _read_id(word: str) -> str:
    if word.lower().rstrip(".!") == WHICHEVER:
        return WHICHEVER
    if (id := ids.id_in(word)) is None:
        text = Text('"{word}" is not the id of a tournament.', word=word)
        raise Refusal("malformed", text.with_advice(SEE_TOURNAMENTS))
    return id


TOURNAMENT = Parameter(Text.in_context("parameter", "ID"), _read_id)


@dataclass(eq=False)
class TournamentChoice:
    journal: Journal
    registry: Registry
    entries: Entries
    director: Director
    gate: Gate

    async def meant(self, call: Call, id: str | None, purpose: Purpose) -> Tournament:
        """Raises a `Refusal` if there is no such tournament, or to ask which is meant."""
        if id := id_meant(call, id):
            return await self.registry.find(id)
        likely = self.likely(call.player, purpose)
        if purpose in ("standings", "pairings") and not likely:
            last = await self.last_finished(call.player)
            likely = [last] if last else self.own(call.player) or self.listed(call.player)
        if not likely:
            raise Refusal("not-found", _NONE[purpose].with_advice(Text('Type "tournaments" or "help tournaments".')))
        if len(likely) > 1:
            each = [Text('"{verb} {id}" ({name})', verb=purpose, id=one.id, name=one.name) for one in likely]
            advice = Text("Type {choices}.", choices=first_few(Text(" or "), each))
            raise Refusal("ambiguous", Text("Which tournament do you mean?").with_advice(advice))
        return likely[0]

    def likely(self, player: str, purpose: Purpose) -> list[Tournament]:
        """The unfinished tournaments that a command with no id may be for."""
        match purpose:
            case "join":
                open_now = [one for one in self.listed(player) if "join" in self.can(one, player)]
                entered = [one for one, _ in self.registry.entries(player)]  # For these, `join` says why not.
                return [one for one in open_now if one in entered] or open_now or entered
            case "withdraw":
                return [one for one, entrant in self.registry.entries(player) if entrant.status == "in"]
            case "start":
                theirs = self.directed_by(player)
                playing = [one for one in theirs if one.status == "playing"]
                by_word = [one for one in theirs if one.status == "waiting" and one.plan.starts_at is None]
                return [one for one in playing if one.is_in_break] + by_word or playing or theirs
            case "pairings":
                return [one for one in self.own(player) if one.status == "playing"]
            case "standings":  # The next of a series, while it is empty, does not hide the one that has just ended.
                own = [one for one in self.own(player) if one.entrants or one.series in (None, one.id)]
                return [one for one in own if one.status == "playing"] or own

    def directed_by(self, player: str) -> list[Tournament]:
        """The unfinished tournaments that a player organises, or of whose club they are a leader."""
        return [one for one in self.registry if self.director.is_in_charge(one, player)]

    def left_by(self, player: str) -> list[Tournament]:
        """The unfinished tournaments from which a player has withdrawn."""
        return [one for one, entrant in self.registry.entries(player) if entrant.status == "withdrawn"]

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
        return one_called(name, self.listed(player))

    async def finished_called(self, player: str, *names: str) -> tuple[Tournament, str] | None:
        """A player's latest finished tournament with the first of these names that fits one, and that name."""
        for name, id in (await self.journal.read(partial(finished_called, player=player, names=names))).items():
            return await self.registry.find(id), name
        return None

    async def last_finished(self, player: str) -> Tournament | None:
        """Of those that a player has entered or organised, the latest that was played to its end."""
        id = await self.journal.read(partial(_last_finished, player=player))
        return await self.registry.find(id) if id else None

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
        return self.director.is_in_charge(tournament, player) or self.registry.entrant(tournament, player) is not None


def id_meant(call: Call, id: str | None) -> str | None:
    """The id that a command has given, or else that of the tournament in whose room it was typed."""
    return id if id and id != WHICHEVER else ids.of_room(call.room)


def one_called(name: str, among: Iterable[Tournament]) -> Tournament | None:
    """The only one with this name, whatever its case and punctuation. Of a weekly series, the one being played."""
    wanted = _spelling(name)
    named = [one for one in among if one.plan.name and _spelling(one.plan.name) == wanted]
    if len({one.series or one.id for one in named}) == 1:
        named = [one for one in named if one.status == "playing"] or named
    return named[0] if len(named) == 1 else None


def _spelling(name: str) -> str:
    return re.sub(r"\W", "", name.casefold()) or name


def finished_called(connection: Connection, player: str, names: Iterable[str]) -> dict[str, str]:
    """For each name that fits, the id of the latest such tournament that a player has entered or organised."""
    column = tournaments.c
    query = select(column.name, column.id).where(_finished_by(player), column.name.is_not(None))
    latest = connection.execute(query.order_by(column.ended_at.desc()).limit(REMEMBERED_NAMES)).all()
    known = {_spelling(name): id for name, id in reversed(latest)}
    return {name: known[_spelling(name)] for name in names if _spelling(name) in known}


def _finished_by(player: str) -> ColumnElement[bool]:
    column = tournaments.c
    is_own = column.id.in_(select(entrants.c.tournament).where(entrants.c.jid == player)) | (column.organiser == player)
    return is_own & (column.status == "finished") & ~column.cancelled


def _last_finished(connection: Connection, player: str) -> str | None:
    column = tournaments.c
    query = select(column.id).where(_finished_by(player))
    id: str | None = connection.scalar(query.order_by(column.ended_at.desc()).limit(1))
    return id
