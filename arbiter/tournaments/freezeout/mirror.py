"""Copies what a freezeout's owner has decided into the lobby's rows: the standings, the prizes and the histories."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import insert

from arbiter.players.profiles import Profiles
from arbiter.players.pseudonyms import is_erased
from arbiter.store.journal import Journal
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.freezeout.pool import PrizePool
from arbiter.tournaments.freezeout.prizes import Placing, place_among, prize_table
from arbiter.tournaments.freezeout.rows import Stack
from arbiter.tournaments.freezeout.state import FreezeoutState
from arbiter.tournaments.model import Entrant, Standing, Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.config.settings import Settings
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import results
from tablehall import Text

_add_results = Prepared(insert(results))


@dataclass(eq=False)
class Mirror:
    settings: Settings
    journal: Journal
    profiles: Profiles
    registry: Registry
    endings: Endings
    prize_pool: PrizePool
    unix_time: Callable[[], float]

    async def load_payees(self, tournament: Tournament, state: FreezeoutState, placed: list[Placing]) -> None:
        """Loads the profiles that `reflect` needs. Whoever enters meanwhile is the caller, and so has theirs loaded."""
        winners = (tournament.entrants[one.entrant] for one in placed if one.prize)
        payees = [*(one for one in winners if not is_placed(one)), *_too_late(tournament, state)]
        await self.profiles.fetch(entrant.jid for entrant in payees)

    def reflect(
        self, tournament: Tournament, state: FreezeoutState, placed: list[Placing], stacks: dict[str, Stack]
    ) -> None:
        """Brings a tournament up to date with its owner's rows, and finishes it when all are placed."""
        for entrant in _too_late(tournament, state):
            self.registry.drop_entrant(tournament, entrant)
            self.prize_pool.refund_and_tell(tournament, entrant, Text("Entry closed before you could be seated."))
            self.registry.save(tournament)
        for placing in placed:
            self._place(tournament, placing, state.entrants)
        self.registry.rank(tournament, _by_stacks(tournament, state, stacks))
        prizes = list(prize_table(state.entrants, tournament.plan.fee))
        shown = {"late_entry": state.takes_entries, "level": state.level, "prizes": prizes}
        if not shown.items() <= tournament.state.items():
            tournament.state |= shown
            self.registry.save(tournament)
        if not state.left:
            self._add_to_histories(tournament, state)
            self.endings.finish(tournament)

    def _place(self, tournament: Tournament, placing: Placing, entrants: int) -> None:
        """A prize is paid in the commit that marks its winner as placed. A late entry may yet lower an unpaid place."""
        entrant = tournament.entrants[placing.entrant]
        if not is_placed(entrant):
            self.prize_pool.pay(tournament, entrant, placing.prize, "prize")
            if entrant.status == "in" and placing.place > 1:
                entrant.status = "out"
                self.registry.save_entrant(tournament, entrant)
        facts = {"stack": 0, "table": None, "placed": True}
        standing = Standing(placing.place, entrants - placing.place, prize=placing.prize, facts=facts)
        self.registry.rank(tournament, {entrant.number: standing})

    def _add_to_histories(self, tournament: Tournament, state: FreezeoutState) -> None:
        """Each player's history gets one row, under their last table, with what they have won beyond the fee."""
        terms, title, now = tournament.terms, str(tournament.title), self.unix_time()
        row = {"number": 0, "ended_at": now, "game": terms.game, "private": terms.private, "title": title}
        for number, table in state.last_tables.items():
            entrant = tournament.entrants[number]
            if not self.settings.is_house(entrant.jid) and not is_erased(entrant.jid):
                score = (entrant.standing.prize or 0) - tournament.plan.fee
                self.journal.write(_add_results, row | {"jid": entrant.jid, "table_id": table, "score": score})


def is_placed(entrant: Entrant) -> bool:
    return bool(entrant.standing.facts.get("placed"))


def _too_late(tournament: Tournament, state: FreezeoutState) -> list[Entrant]:
    """Those who have paid while word of the close of entry was on its way."""
    return (
        [] if state.takes_entries else [one for one in tournament.entrants.values() if one.number > state.last_entrant]
    )


def _by_stacks(tournament: Tournament, state: FreezeoutState, stacks: dict[str, Stack]) -> dict[int, Standing]:
    """The standings of those who are still in. One who is between two tables has the stack that was last seen."""
    own = {}
    for entrant in (one for one in tournament.entrants.values() if not is_placed(one)):
        last_seen: int = entrant.standing.facts.get("stack", tournament.terms.format.stack or 0)
        own[entrant.number] = stacks.get(entrant.jid) or Stack(state.unseated.get(entrant.number, last_seen), None)
    ordered = sorted(stack.chips for stack in own.values())
    return {
        number: Standing(place_among(ordered, chips), prize=0, facts={"stack": chips, "table": table})
        for number, (chips, table) in own.items()
    }
