"""A freezeout at the lobby: it takes the fees, mirrors the owner's results in the standings, and pays the prizes."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

from sqlalchemy import insert

from arbiter.feature import Feature, NoteHandlers, Spawn
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.conductor import Conductor
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.freezeout import rows
from arbiter.tournaments.freezeout.levels import late_seconds
from arbiter.tournaments.freezeout.pool import PrizePool
from arbiter.tournaments.freezeout.prizes import Placing, equal_shares, place_among, placings, prize_table
from arbiter.tournaments.freezeout.rows import OrdersChanged, ResultsChanged, Stack
from arbiter.tournaments.freezeout.state import FreezeoutState
from arbiter.tournaments.model import ERASED_DOMAIN, Entrant, Standing, Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.config.settings import Settings
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import results
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

MOST_ENTRANTS = 1000
READ_SECONDS = 2
ROWS_A_SECOND = 200  # A reading can change the rank of everyone who is left, so a large field is read less often.

_add_results = Prepared(insert(results))


@dataclass(slots=True)
class _Reading:
    """When the lobby last read a freezeout's results, and whether it has heard of more since."""

    time: float = float("-inf")
    left: int = 0
    has_news: bool = False
    is_under_way: bool = False

    def is_due(self, now: float) -> bool:
        wait = max(0 if self.has_news else READ_SECONDS, self.left // ROWS_A_SECOND)
        return not self.is_under_way and not self.time <= now < self.time + wait


@dataclass(eq=False)
class FreezeoutConductor(Conductor, Feature):
    settings: Settings
    time: HallTime
    journal: Journal
    arbiters: Arbiters
    rpc: Rpc
    profiles: Profiles
    registry: Registry
    announcer: Announcer
    endings: Endings
    prize_pool: PrizePool
    spawn: Spawn
    _readings: WeakKeyDictionary[Tournament, _Reading] = field(default_factory=WeakKeyDictionary)

    def notes(self) -> NoteHandlers:
        return {ResultsChanged: self._hear}

    def most_entrants(self, tournament: Tournament) -> int:
        return MOST_ENTRANTS

    def takes_entry(self, tournament: Tournament, returning: Entrant | None) -> bool:
        return returning is None and tournament.state["late_entry"]

    def enter(self, tournament: Tournament, entrant: Entrant) -> None:
        self.prize_pool.collect(tournament, entrant)
        entrant.standing = Standing(rank=0, prize=0)

    def entered(self, tournament: Tournament, entrant: Entrant) -> None:
        self._changed(tournament)

    def leave(self, tournament: Tournament, entrant: Entrant) -> None:
        if tournament.status == "waiting":
            self._refund(tournament, entrant)
        self._changed(tournament)

    def start(self, tournament: Tournament) -> None:
        tournament.state["late_entry"] = late_seconds(tournament.plan, tournament.terms) > 0
        for entrant in tournament.entrants.values():
            self.registry.reach(self.announcer.contact_of(entrant))
        self.journal.write(*rows.adding(tournament.id, FreezeoutState()))
        self._changed(tournament, first=self.arbiters.keeper_for(tournament.id))

    def pause(self, tournament: Tournament) -> None:
        self._changed(tournament)

    def resume(self, tournament: Tournament) -> None:
        self._changed(tournament)

    def cancel(self, tournament: Tournament) -> None:
        """Until a prize has been paid, every fee goes back. After that, those who are still in share what is left."""
        entrants = list(tournament.entrants.values())
        if paid := sum(entrant.standing.prize or 0 for entrant in entrants):
            still_in = [entrant for entrant in entrants if not _is_placed(entrant)]
            shares = equal_shares(tournament.plan.fee * len(entrants) - paid, len(still_in))
            for entrant, chips in zip(still_in, shares, strict=True):
                self.prize_pool.pay(tournament, entrant, chips, "refund")
                self.registry.rank(tournament, {entrant.number: replace(entrant.standing, prize=chips)})
            self.announcer.tell_each(still_in, partial(_share_notice, tournament))
        else:
            for entrant in entrants:
                self.prize_pool.refund(tournament, entrant)
            self.announcer.tell_each(entrants, lambda _: _refund_notice(tournament))
        self._changed(tournament)

    def advance(self, tournament: Tournament) -> None:
        reading = self._readings.setdefault(tournament, _Reading())
        if reading.is_due(now := self.time.now()):
            reading.time, reading.has_news, reading.is_under_way = now, False, True
            self.spawn(self._read(tournament, reading))

    def _hear(self, _owner: str, note: ResultsChanged) -> None:
        if (tournament := self.registry.get(note.tournament)) and tournament.status == "playing":
            self._readings.setdefault(tournament, _Reading()).has_news = True
            self.advance(tournament)

    def _changed(self, tournament: Tournament, first: str | None = None) -> None:
        """Stores the tournament. Once it has started, its owner is told, or the arbiter that is to be the `first`."""
        self.registry.save(tournament)
        if tournament.status != "waiting":
            for arbiter in [first] if first else self.arbiters.living_keepers:
                self.rpc.notify(arbiter, OrdersChanged(tournament=tournament.id))

    def _refund(self, tournament: Tournament, entrant: Entrant, why: Text | None = None) -> None:
        self.prize_pool.refund(tournament, entrant)
        self.announcer.tell(entrant, _refund_notice(tournament, why))

    async def _read(self, tournament: Tournament, reading: _Reading) -> None:
        with suppress(Refusal):  # The database is away, and the tournament will be loaded afresh.
            state, stacks = await self.journal.read(partial(rows.results, id=tournament.id))
            if state and state.entrants:
                placed = list(placings(state.out, state.entrants, tournament.plan.fee))
                await self._load_payees(tournament, state, placed)
                if self.registry.has(tournament):
                    reading.left = state.left
                    with self.endings.guarding(tournament):
                        self._mirror(tournament, state, placed, stacks)
        reading.is_under_way = False
        if reading.has_news and self.registry.has(tournament):
            self.advance(tournament)

    async def _load_payees(self, tournament: Tournament, state: FreezeoutState, placed: list[Placing]) -> None:
        """Whoever enters meanwhile is the caller, so their profile is loaded too."""
        winners = (tournament.entrants[one.entrant] for one in placed if one.prize)
        payees = [*(one for one in winners if not _is_placed(one)), *_too_late(tournament, state)]
        await self.profiles.fetch(entrant.jid for entrant in payees)

    def _mirror(
        self, tournament: Tournament, state: FreezeoutState, placed: list[Placing], stacks: dict[str, Stack]
    ) -> None:
        for entrant in _too_late(tournament, state):
            self.registry.drop_entrant(tournament, entrant)
            self._refund(tournament, entrant, Text("Entry closed before you could be seated."))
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
            self._changed(tournament)

    def _place(self, tournament: Tournament, placing: Placing, entrants: int) -> None:
        """A prize is paid in the commit that marks its winner as placed. A late entry may yet lower an unpaid place."""
        entrant = tournament.entrants[placing.entrant]
        if not _is_placed(entrant):
            self.prize_pool.pay(tournament, entrant, placing.prize, "prize")
            if entrant.status == "in" and placing.place > 1:
                entrant.status = "out"
                self.registry.save_entrant(tournament, entrant)
        facts = {"stack": 0, "table": None, "placed": True}
        standing = Standing(placing.place, entrants - placing.place, prize=placing.prize, facts=facts)
        self.registry.rank(tournament, {entrant.number: standing})

    def _add_to_histories(self, tournament: Tournament, state: FreezeoutState) -> None:
        """Each player's history gets one row, under their last table, with what they have won beyond the fee."""
        terms, title, now = tournament.terms, str(tournament.title), self.endings.unix_time()
        row = {"number": 0, "ended_at": now, "game": terms.game, "private": terms.private, "title": title}
        for number, table in state.last_tables.items():
            entrant = tournament.entrants[number]
            if not self.settings.is_house(entrant.jid) and address.domain(entrant.jid) != ERASED_DOMAIN:
                score = (entrant.standing.prize or 0) - tournament.plan.fee
                self.journal.write(_add_results, row | {"jid": entrant.jid, "table_id": table, "score": score})


def fees_of(registry: Registry, player: str) -> int:
    """What a player has paid to be in the freezeouts that they are still in."""
    return sum(tournament.plan.fee for tournament, entrant in registry.entries(player) if entrant.status == "in")


def _is_placed(entrant: Entrant) -> bool:
    return bool(entrant.standing.facts.get("placed"))


def _too_late(tournament: Tournament, state: FreezeoutState) -> list[Entrant]:
    """Those who have paid while word of the close of entry was on its way."""
    return (
        [] if state.takes_entries else [one for one in tournament.entrants.values() if one.number > state.last_entrant]
    )


def _by_stacks(tournament: Tournament, state: FreezeoutState, stacks: dict[str, Stack]) -> dict[int, Standing]:
    """The standings of those who are still in. One who is between two tables has the stack that was last seen."""
    own = {}
    for entrant in (one for one in tournament.entrants.values() if not _is_placed(one)):
        last_seen: int = entrant.standing.facts.get("stack", tournament.terms.format.stack or 0)
        own[entrant.number] = stacks.get(entrant.jid) or Stack(state.unseated.get(entrant.number, last_seen), None)
    ordered = sorted(stack.chips for stack in own.values())
    return {
        number: Standing(place_among(ordered, chips), prize=0, facts={"stack": chips, "table": table})
        for number, (chips, table) in own.items()
    }


def _refund_notice(tournament: Tournament, why: Text | None = None) -> Notice:
    fee = tournament.plan.fee
    text = Text("Your fee of {fee:,} chips for {name} is back in your wallet.", fee=fee, name=tournament.name)
    return Notice.of("refund", Text.joined(" ", (why, text)), tournament=tournament.id, chips=fee)


def _share_notice(tournament: Tournament, entrant: Entrant) -> Notice:
    chips = entrant.standing.prize
    text = Text(
        "Those still in {name} share the prizes left: you get {chips:,} chips.", name=tournament.name, chips=chips
    )
    return Notice.of("refund", text, tournament=tournament.id, chips=chips)
