"""A freezeout at the lobby: it takes entries, passes the organiser's orders to the owner, and reads the results."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

from arbiter.feature import Feature, NoteHandlers, Spawn
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table.chop import equal_shares
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.conductor import Conductor
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.freezeout import rows
from arbiter.tournaments.freezeout.levels import late_seconds
from arbiter.tournaments.freezeout.mirror import Mirror, is_placed
from arbiter.tournaments.freezeout.pool import PrizePool, refund_notice
from arbiter.tournaments.freezeout.prizes import placings, prize_table
from arbiter.tournaments.freezeout.rows import OrdersChanged, ResultsChanged
from arbiter.tournaments.freezeout.state import FreezeoutState
from arbiter.tournaments.model import Entrant, Standing, Tournament
from arbiter.tournaments.registry import Registry
from tablehall import Notice, Refusal, Text

MOST_ENTRANTS = 1000
READ_SECONDS = 2
ROWS_A_SECOND = 200  # A reading can change the rank of everyone who is left, so a large field is read less often.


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
    time: HallTime
    journal: Journal
    arbiters: Arbiters
    rpc: Rpc
    registry: Registry
    announcer: Announcer
    endings: Endings
    prize_pool: PrizePool
    mirror: Mirror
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
            self.prize_pool.refund_and_tell(tournament, entrant)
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
            still_in = [entrant for entrant in entrants if not is_placed(entrant)]
            shares = equal_shares(tournament.plan.fee * len(entrants) - paid, len(still_in))
            for entrant, chips in zip(still_in, shares, strict=True):
                self.prize_pool.pay(tournament, entrant, chips, "refund")
                self.registry.rank(tournament, {entrant.number: replace(entrant.standing, prize=chips)})
            self.announcer.tell_each(still_in, partial(_share_notice, tournament))
        else:
            for entrant in entrants:
                self.prize_pool.refund(tournament, entrant)
            self.announcer.tell_each(entrants, lambda _: refund_notice(tournament))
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
        """Stores the tournament, and once it has started tells its owner. At the start, `first` is the owner to be."""
        if tournament.status == "waiting":  # From the start on, the prizes follow the owner's count of entrants.
            entrants = len(tournament.entrants)
            tournament.state["prizes"] = list(prize_table(entrants, tournament.plan.fee)) if entrants else []
        self.registry.save(tournament)
        if tournament.status != "waiting":
            for arbiter in [first] if first else self.arbiters.living_keepers:
                self.rpc.notify(arbiter, OrdersChanged(tournament=tournament.id))

    async def _read(self, tournament: Tournament, reading: _Reading) -> None:
        with suppress(Refusal):  # The database is away, and the tournament will be loaded afresh.
            state, stacks = await self.journal.read(partial(rows.results, id=tournament.id))
            if state and state.entrants:
                placed = list(placings(state.out, state.entrants, tournament.plan.fee))
                await self.mirror.load_payees(tournament, state, placed)
                if self.registry.has(tournament):
                    reading.left = state.left
                    with self.endings.guarding(tournament):
                        self.mirror.reflect(tournament, state, placed, stacks)
                        if tournament.status == "finished":
                            self._changed(tournament)
        reading.is_under_way = False
        if reading.has_news and self.registry.has(tournament):
            self.advance(tournament)


def fees_of(registry: Registry, player: str) -> int:
    """What a player has paid to be in the freezeouts that they are still in."""
    return sum(tournament.plan.fee for tournament, entrant in registry.entries(player) if entrant.status == "in")


def _share_notice(tournament: Tournament, entrant: Entrant) -> Notice:
    chips = entrant.standing.prize or 0
    text = Text.plural(
        "Those still in {name} share the prizes left: you get {count:,} chip.",
        "Those still in {name} share the prizes left: you get {count:,} chips.",
        chips,
        name=tournament.name,
    )
    return Notice.of("refund", text, tournament=tournament.id, chips=chips)
