"""Learns the results of tournaments' games, each exactly once.

A result is written in the transaction that moves the director's cursor in `finished_games` past its game. Memory learns
it afterwards, and all that follows from a result is worked out again after a crash. A no-show may come back, so their
withdrawal cannot be worked out again: that transaction notes in the pairing that it is due.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, exists, func, select, update

from arbiter.store.journal import Journal
from arbiter.table.match import ABANDONMENT, FORFEIT
from arbiter.table.player_contact import Contact
from arbiter.tournaments.model import NO_SHOWS, Pairing, Result, Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.db import finished_games
from components.runtime.db.schema import actions, games, pairings, tables, tournaments
from tablehall import Json, Outcome
from tablehall.wire.outcomes import read_outcome

READER = "tournaments"
TAKEN_AT_ONCE = 100
_ABSENT_SEATS: dict[Result, tuple[int, ...]] = {
    "first-by-forfeit": (1,),
    "second-by-forfeit": (0,),
    "double-forfeit": (0, 1),
}
_contact = TypeAdapter(Contact)

skip_earlier_games = partial(finished_games.skip, reader=READER)
"""Moves the cursor to the end. It stands still while no tournament's game is in play, and so falls behind."""


class _Ended(NamedTuple):
    table: str
    result: Result | None
    """None if the game was called off."""
    contacts: tuple[Contact, ...] = ()
    facts: Json | None = None
    """The pairing's, with what its game has added to them."""


@dataclass(eq=False)
class Results:
    journal: Journal
    registry: Registry

    async def take(self) -> tuple[dict[Tournament, list[Pairing]], bool]:
        """Scores some games that have ended, and returns them, and whether there may be more."""
        ended, has_more = await self.journal.perform(_take)
        return self._learn(ended), has_more

    async def find_called_off(self) -> dict[Tournament, list[Pairing]]:
        """Deals with the tables that have closed with no end to their game, as a frozen one does."""
        playing = {game.tournament.id for game in self.registry.in_play.values()}
        return self._learn(await self.journal.read(partial(_called_off, ids=playing)))

    def _learn(self, ended: list[_Ended]) -> dict[Tournament, list[Pairing]]:
        scored = defaultdict(list)
        for game in ended:
            if (awaited := self.registry.in_play.get(game.table)) is None:  # It has been corrected or cancelled.
                continue
            tournament, pairing = awaited
            for contact in game.contacts:
                self.registry.reach(contact)
            if result := game.result or self._replay(tournament, pairing):
                pairing.facts |= game.facts or {}
                self.registry.set_result(tournament, pairing, result)
                scored[tournament].append(pairing)
                if pairing.no_shows:
                    tournament.with_no_shows.append(pairing)
        return scored

    def _replay(self, tournament: Tournament, pairing: Pairing) -> Result | None:
        """Has a game that was called off played again. The second time it is drawn, so that its round ends."""
        if pairing.facts.get("replayed"):
            return "draw"
        pairing.facts["replayed"] = True
        self.registry.save_facts(tournament, pairing)
        self.registry.set_table(tournament, pairing, None)
        return None


def _take(connection: Connection) -> tuple[list[_Ended], bool]:
    taken = finished_games.take(connection, READER, limit=TAKEN_AT_ONCE)
    ids = [game.table for game in taken if game.parent and game.number == 1]
    ended = _read(connection, ids) if ids else []
    for game in ended:
        if game.result:
            awaited = pairings.c.table_id == game.table, pairings.c.result.is_(None)
            facts = {"facts": game.facts} if game.facts else {}
            connection.execute(update(pairings).where(*awaited).values(result=game.result, **facts))
    return ended, len(taken) == TAKEN_AT_ONCE


def _read(connection: Connection, ids: list[str]) -> list[_Ended]:
    """Those of these tables' games for which a pairing waits."""
    moves: defaultdict[str, Counter[int]] = defaultdict(Counter)
    by_seat = actions.c.table_id, actions.c.seat
    made = select(*by_seat, func.count()).where(actions.c.table_id.in_(ids), actions.c.kind == "action")
    for table, seat, count in connection.execute(made.group_by(*by_seat)):
        moves[table][seat] = count
    query = (
        select(tables.c.id, tables.c.standing, games.c.outcome, pairings, tournaments.c.format)
        .join(games, games.c.table_id == tables.c.id)
        .join(pairings, pairings.c.table_id == tables.c.id)
        .join(tournaments, tournaments.c.id == pairings.c.tournament)
        .where(tables.c.id.in_(ids), pairings.c.result.is_(None))
    )
    ended = []
    for row in connection.execute(query):
        id, state, outcome = row.id, row.standing, row.outcome
        seats = enumerate(state["seats"])
        contacts = (_contact.validate_python(one["contact"]) for seat, one in seats if one and moves[id][seat])
        devices = tuple(contact for contact in contacts if contact.jid != contact.player)
        result, entrants, facts = _result(read_outcome(outcome), moves[id]), (row.first, row.second), dict(row.facts)
        if row.format == "arena":
            facts |= {"actions": moves[id].total(), "berserk": [entrants[seat] for seat in state.get("berserk", ())]}
        if result in _ABSENT_SEATS:
            facts[NO_SHOWS] = [entrants[seat] for seat in _ABSENT_SEATS[result]]
        ended.append(_Ended(id, result, devices, facts))
    return ended


def _result(outcome: Outcome, moves: Counter[int]) -> Result | None:
    if not outcome.scores:
        return "double-forfeit" if outcome.reason == FORFEIT else None
    first, second = outcome.scores
    if first == second:
        return "draw"
    loser = int(first > second)
    if outcome.reason in (FORFEIT, ABANDONMENT) and not moves[loser]:
        return "first-by-forfeit" if loser else "second-by-forfeit"
    return "first" if loser else "second"


def _called_off(connection: Connection, ids: Collection[str]) -> list[_Ended]:
    has_scores = exists().where(games.c.table_id == tables.c.id, games.c.outcome["scores", 0].as_string().is_not(None))
    is_forfeit = exists().where(games.c.table_id == tables.c.id, games.c.outcome["reason"].as_string() == str(FORFEIT))
    query = (
        select(tables.c.id)
        .join(pairings, pairings.c.table_id == tables.c.id)
        .where(pairings.c.tournament.in_(ids), pairings.c.result.is_(None))
        .where(tables.c.status == "finished", ~has_scores, ~is_forfeit)
    )
    return [_Ended(id, None) for id in connection.scalars(query)]
