"""A tournament, its entrants and its pairings, as values with no I/O.

Pairings and standings know an entrant by number, so an address stands in one place only.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from arbiter.players.pseudonyms import is_erased
from arbiter.table.player_contact import Contact
from arbiter.table.terms import Terms
from arbiter.tournaments.plan import Plan
from tablehall import Json, Text

RANKED_A_SECOND = 400
NO_SHOWS = "no_shows"
"""A key of a pairing's `facts`."""
ENDING_EARLY = "ending_early"
"""A key of an arena's `state`, once its organiser has ended it."""
UNTOLD_FROM = "untold_from"
"""A key of a finished tournament's `state`: the number of the first entrant who may not have been told of its end."""

Status = Literal["waiting", "playing", "finished"]
Participation = Literal["in", "withdrawn", "removed", "out"]
"""Someone `withdrawn` may come back if the format allows, someone `removed` may not, and someone `out` has lost."""
Result = Literal[
    "first", "second", "draw", "first-by-forfeit", "second-by-forfeit", "double-forfeit", "bye", "half-bye", "absent"
]
"""`first` and `second` name the seat that won. The last three are for a pairing of one entrant."""

PLAYED: frozenset[Result] = frozenset(("first", "second", "draw"))
SCORES: dict[Result, tuple[float, float]] = {
    "first": (1, 0),
    "second": (0, 1),
    "draw": (0.5, 0.5),
    "first-by-forfeit": (1, 0),
    "second-by-forfeit": (0, 1),
    "double-forfeit": (0, 0),
    "bye": (1, 0),
    "half-bye": (0.5, 0),
    "absent": (0, 0),
}


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's line in the standings."""

    rank: int
    """From 1. Entrants whom nothing parts may share one."""
    points: float = 0
    tiebreaks: dict[str, float] = field(default_factory=dict)
    """By key, such as "buchholz", in the order in which they count."""
    prize: int | None = None
    """In chips. None in a tournament with no fee."""
    facts: Json = field(default_factory=dict)
    """What else the format shows, such as a streak or a stack. It holds no address."""


@dataclass(slots=True)
class Entrant:
    number: int
    """From 1, in the order of entry. It never changes."""
    jid: str
    contact: Contact
    """The device and the manner in which they last spoke."""
    rating: int | None = None
    """Their rating when they entered, and again at the start. None if they have none for these games."""
    bot: bool = False
    joined_at: float = 0
    seed: int = 0
    """From 1, by rating at the start. Late entrants come after the others. 0 until the start."""
    first_round: int = 1
    """The first round for which they could be paired."""
    status: Participation = "in"
    standing: Standing = Standing(rank=0)


@dataclass(slots=True)
class Pairing:
    """One game, or with no `second` one entrant's round without a game."""

    round: int
    board: int
    """From 1, within its round."""
    first: int
    """The number of the entrant in the first seat: White, in chess."""
    second: int | None = None
    result: Result | None = None
    """None until the game has ended."""
    leg: int = 1
    """Counts the games of a match."""
    draw_odds: int | None = None
    """In a deciding game, the entrant who wins the match if it is drawn."""
    table: str | None = None
    """None until its table is open, and for a game that was forfeited without one."""
    corrected: bool = False
    """Whether the organiser has set the result."""
    facts: Json = field(default_factory=dict)
    """What else the format keeps about the game. It holds no address."""

    @property
    def key(self) -> tuple[int, int, int]:
        return self.round, self.board, self.leg

    @property
    def entrants(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def no_shows(self) -> list[int]:
        """The entrants who did not turn up for it, from when its result is stored until they have been handled."""
        return list(self.facts.get(NO_SHOWS, ()))

    def score_of(self, entrant: int) -> float:
        """1, ½ or 0. It is 0 while there is no result."""
        return SCORES[self.result][entrant != self.first] if self.result else 0


@dataclass(eq=False)
class Tournament:
    id: str
    organiser: str
    plan: Plan
    terms: Terms
    made_at: float
    status: Status = "waiting"
    entrants: dict[int, Entrant] = field(default_factory=dict)
    """By number. Whoever withdraws before the start is dropped, and after it stays."""
    barred: set[str] = field(default_factory=set)
    """Those who were removed before the start."""
    pairings: list[Pairing] = field(default_factory=list)
    with_no_shows: list[Pairing] = field(default_factory=list)
    """The pairings whose `no_shows` have yet to be handled."""
    round: int = 0
    """The latest round that has been paired."""
    rounds: int | None = None
    """How many rounds there will be, once that is known."""
    paused: bool = False
    """While True, no round and no game begins."""
    cancelled: bool = False
    """Whether it was finished by being called off."""
    due_time: float | None = None
    """The hall time at which a break ends, or an arena."""
    due_at: float | None = None
    """The Unix time at which the next round or the end is expected. With no `due_time`, it is what counts."""
    started_at: float | None = None
    ended_at: float | None = None
    series: str | None = None
    """For a weekly tournament, the id of the first in its series."""
    state: Json = field(default_factory=dict)
    """What else its conductor or its schedule keeps. It holds no address."""
    _decided: int = field(default=0, init=False, repr=False)
    """How many of the first pairings are known to have a result, so that `undecided` can skip them."""

    @property
    def title(self) -> Text:
        """Its format and game, such as "Swiss of 5 rounds, chess 5+3 rated"."""
        return Text.joined(", ", (self.plan.title, self.terms.title))

    @property
    def name(self) -> str:
        """What people call it in a sentence."""
        # Translators: use your own quotation marks. It stands inside sentences for a tournament that has no name.
        # {title} is such as "Swiss of 5 rounds, chess 5+3".
        return self.plan.name or Text("“{title}”", title=self.title)

    @property
    def description(self) -> str:
        """Its name, if it has one, and its title."""
        return Text("{name} ({title})", name=self.plan.name, title=self.title) if self.plan.name else self.title

    @property
    def has_rounds_left(self) -> bool:
        return self.round < (self.rounds or 0)

    @property
    def is_ending_early(self) -> bool:
        """Whether the organiser has told an arena to end with the games that are in play."""
        return ENDING_EARLY in self.state

    @property
    def is_in_break(self) -> bool:
        """Whether a round has ended, and the next has yet to be paired."""
        return self.status == "playing" and self.state.get("break_after") == self.round

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.status == "in"]

    @property
    def removed(self) -> set[str]:
        """The addresses of those who have been removed, before the start or after it, and not erased."""
        removed = (entrant.jid for entrant in self.entrants.values() if entrant.status == "removed")
        return self.barred | {jid for jid in removed if not is_erased(jid)}

    @property
    def ranking_seconds(self) -> int:
        """How long its standings may lag while games go on, since one result can move everyone down a place."""
        return len(self.entrants) // RANKED_A_SECOND

    @property
    def undecided(self) -> list[Pairing]:
        while self._decided < len(self.pairings) and self.pairings[self._decided].result:
            self._decided += 1
        return [pairing for pairing in self.pairings[self._decided :] if pairing.result is None]

    def is_at_a_table(self, entrant: Entrant) -> bool:
        """Whether an entrant has a game whose table is open, and which has no result yet."""
        return any(game.table and entrant.number in game.entrants for game in self.undecided)

    def drop(self, pairings: Iterable[Pairing]) -> None:
        dropped = set(map(id, pairings))
        self.pairings, self._decided = [one for one in self.pairings if id(one) not in dropped], 0

    def entrant(self, jid: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants.values() if entrant.jid == jid), None)
