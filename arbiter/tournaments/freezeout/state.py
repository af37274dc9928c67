"""A freezeout in play: what its owner stores of it, and what its tables show of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from arbiter.table.terms import Terms
from arbiter.tournaments.freezeout.levels import LevelClock, level_seconds
from arbiter.tournaments.freezeout.prizes import place_among, prize_table
from arbiter.tournaments.plan import Plan
from tablehall import Json


@dataclass(slots=True)
class FreezeoutState:
    """The stored state, which names entrants by number and never by address. In JSON, a new field needs a default."""

    clock: LevelClock = field(default_factory=LevelClock)
    level: int = 0
    """The latest level that has been announced. It never goes back, though hall time may."""
    entrants: int = 0
    """How many have been given a stack."""
    last_entrant: int = 0
    """The highest number among them."""
    takes_entries: bool = True
    tables: list[str] = field(default_factory=list)
    unseated: dict[int, int] = field(default_factory=dict)
    """The stacks of those who are at no table. Whoever moves passes through here, so a fault can lose no stack."""
    out: list[list[int]] = field(default_factory=list)
    """Those who are out, from the first to go. Each group shares a place."""
    last_tables: dict[int, str] = field(default_factory=dict)
    """Where each of them sat last."""
    forfeited: int = 0
    """The chips that they took out of play, by leaving or by winning."""
    breakdowns: int = 0
    """How many of its tables have been frozen."""
    announced: list[str] = field(default_factory=list)
    """The events that the players have been told of, and that still hold."""

    @property
    def left(self) -> int:
        return self.entrants - sum(map(len, self.out))

    @property
    def placed(self) -> set[int]:
        """All who are `out`."""
        return {number for tied in self.out for number in tied}


class FreezeoutEntrant(NamedTuple):
    number: int
    jid: str
    contact: Contact
    bot: bool


class Orders(NamedTuple):
    """What the lobby's rows say that the owner is to do."""

    paused: bool
    finished: bool
    leaving: frozenset[int]
    """The entrants who have withdrawn or been removed."""


@dataclass(eq=False)
class Freezeout:
    """A freezeout in its owner's memory. It is what each of its tables knows as its `Field`."""

    id: str
    plan: Plan
    terms: Terms
    state: FreezeoutState
    now: Callable[[], float]
    """Its own time: the owner's hall time, plus the shift that it has had from changing owners."""
    hurry: Callable[[], None]
    orders: Orders | None = None
    """None until they have been read."""
    entries: dict[int, FreezeoutEntrant] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """Each entrant's number, by address."""
    carried: dict[int, Player] = field(default_factory=dict)
    """Each unseated player as their last table had them, so that they keep their time bank and their device."""
    stacks: list[int] = field(default_factory=list)
    """All the stacks, as they were after the latest hands, the smallest first."""

    @property
    def prizes(self) -> tuple[int, ...]:
        return prize_table(self.state.entrants, self.plan.fee)

    @property
    def level_seconds(self) -> float:
        return level_seconds(self.plan, self.terms)

    @property
    def until_next_level(self) -> float:
        return max(0, max(1, self.state.level) * self.level_seconds - self.state.clock.played(self.now()))

    @property
    def is_hand_for_hand(self) -> bool:
        """Whether it is on the bubble with several tables, none of which may then gain by playing slowly."""
        is_bubble = self.state.left == len(self.prizes) + 1
        return is_bubble and len(self.state.tables) > 1 and not self.awaits_final_table

    @property
    def awaits_final_table(self) -> bool:
        """Whether those who are left would fit at one table, and still sit at several."""
        return len(self.state.tables) > 1 and self.state.left <= self.terms.format.seats

    def stakes(self, level: int) -> str:
        return self.terms.rules.at_level(self.terms.format, level).title

    def place_of(self, stack: int) -> int:
        return place_among(self.stacks, stack)

    def keys(self) -> Json:
        state, level = self.state, max(1, self.state.level)
        return {
            "level": level,
            "stakes": self.stakes(level),
            "next_stakes": self.stakes(level + 1),
            "next_in": round(1000 * self.until_next_level),
            "paused": bool(self.orders and self.orders.paused),
            "entrants": state.entrants,
            "left": state.left,
            "paid": len(self.prizes),
            "tables": len(state.tables),
            "late_entry": state.takes_entries,
            "hand_for_hand": self.is_hand_for_hand,
        }
