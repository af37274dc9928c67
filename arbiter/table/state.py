"""A table's state apart from its games: seats, stacks and offers. It is stored as JSON: a new field needs a default."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from arbiter.table.news import News
from arbiter.table.night import Night, Pause
from arbiter.table.play import Entry, Turn
from arbiter.table.player_contact import Contact
from components.runtime.db.ledger import Transfer
from tablehall.wire.protocol import Status

OfferKind = Literal["draw", "takeback", "rematch"]


@dataclass(frozen=True, slots=True)
class EarlyAction:
    """Words that a player has given ahead of their turn. They are good for one turn, in one stage of one game."""

    words: str
    game: int
    stage: str


@dataclass(slots=True)
class Player:
    jid: str
    contact: Contact
    house: bool = False
    bot: bool = False
    rating: int | None = None
    """Their rating in the table's pool, if it is a rated table."""
    rating_change: int | None = None
    """What the game on the table has done to it."""
    gone_since: float | None = None
    """When their last device logged out."""
    missed: int | None = None
    """The `seq` of an update whose words their server has sent back."""
    offered_at: int = -1
    """How far the game had come when their offer of a rematch was last declined."""
    passed_over: dict[OfferKind, int] = field(default_factory=dict)
    """By kind, how many moves they had made in this game when such an offer of theirs was last passed over."""
    stack: int = 0
    """Their chips when the game in play was dealt, and any rebuy since."""
    bank: float | None = None
    """The time bank, which lasts from one deal to the next."""
    out_since: float | None = None
    """When they sat out."""
    idle: bool = False
    """They have run out of time or are leaving, so the table does not wait for them."""
    leaving: bool = False
    """They stand when the game in play ends."""
    guest: bool = False
    from_guests: int = 0
    """At a cash table, their net winnings from guests. At a sit-and-go, the fees that guests have paid."""
    returning: bool = False
    """They have sat out a deal of this cash table, or have left it and come back."""
    early: EarlyAction | None = None
    """It may have lapsed. It is a secret, so setting it leaves `seq` as it is."""
    timed_out: bool = False
    """They last sat out because they ran out of time, and not by choice."""


@dataclass(frozen=True, slots=True)
class Leaver:
    """Someone who has lost or given up their seat at a table that goes on."""

    jid: str
    contact: Contact
    stack: int
    time: float


@dataclass(frozen=True, slots=True)
class Place:
    """Where someone has finished in a sit-and-go."""

    player: str
    place: int
    shared: bool
    prize: int


@dataclass(frozen=True, slots=True)
class Offer:
    kind: OfferKind
    seat: int
    waiting: tuple[int, ...] | None = None
    """In a game for three or more, the seats that have yet to accept it."""


@dataclass(slots=True)
class TableState:
    """It is stored whole after each change but an ordinary move, which a replay of the action log restores."""

    seats: list[Player | None]
    status: Status = "waiting"
    seq: int = 0
    told: int = 0
    """In correspondence, the last `seq` whose words are known to have left for the players."""
    since: float = 0
    """The hall time at which the table began to wait: for players, or for its next deal."""
    host: str | None = None
    has_dealt: bool = False
    offer: Offer | None = None
    resumed: Turn | None = None
    """When play went on after the latest takeback."""
    awaited: list[int] = field(default_factory=list)
    """Who had made no first move by then."""
    berserk: list[int] = field(default_factory=list)
    """The seats that have given up half their time."""
    out: dict[int, int] = field(default_factory=dict)
    """In a game for three or more, the place of each seat that is out."""
    out_at: int = 0
    """The `seq` at which the latest of them went out."""
    requests: list[str] = field(default_factory=list)
    """The digests of the latest requests, by which a repeat is known."""
    news: list[News | str] = field(default_factory=list)
    """What the latest change did, beyond what the game has to say. Schema 0001 stored English sentences."""
    news_before_deal: int = 0
    """If that change dealt a game, how many items of `news` happened first."""
    leavers: list[Leaver] = field(default_factory=list)
    """Those who have left a cash table of late, or are out of a sit-and-go or a match, the earliest first.

    At a freezeout's table, those who have gone out while others could still enter.
    """
    places: list[Place] = field(default_factory=list)
    """The places of a sit-and-go that are decided, the best first."""
    night: Night | None = None
    """Only a home game has one."""

    def shifted(self, seconds: float) -> Self:
        """A shallow copy in which every hall time is so much later."""
        (copy := replace(self)).shift(seconds)
        return copy

    def shift(self, seconds: float) -> None:
        """Makes every hall time so much later. It replaces the parts that hold one, since a copy may share them."""

        def later(time: float | None) -> float | None:
            return None if time is None else time + seconds

        def moved(one: Player) -> Player:
            if one.gone_since is None and one.out_since is None:
                return one
            return replace(one, gone_since=later(one.gone_since), out_since=later(one.out_since))

        self.since += seconds
        self.seats = [one and moved(one) for one in self.seats]
        self.resumed = self.resumed and Turn(self.resumed.seq, self.resumed.time + seconds)
        self.leavers = [replace(one, time=one.time + seconds) for one in self.leavers]
        if self.night and (pause := self.night.pause):
            self.night = replace(self.night, pause=Pause(pause.since + seconds, pause.until + seconds))


@dataclass(slots=True)
class Unsaved:
    """What the change that is being made has done, for `TableChanges.changing` to store and publish."""

    by: int | None = None
    """The seat on whose behalf it is made."""
    opened: bool = False
    state: bool = False
    """Whether the `TableState` has changed."""
    terms: bool = False
    """Whether the `Terms` have changed."""
    resend: bool = False
    """Whether detailed states have changed though `seq` stays, and must be sent again."""
    resend_to: str | None = None
    """The one player whose detailed state has changed so. The others must not learn even that it has."""
    dealt: bool = False
    entry: Entry | None = None
    undone_from: int | None = None
    ended: bool = False
    scores: list[tuple[Player, float | None]] = field(default_factory=list)
    """What goes into each player's history. None for a game that does not count."""
    transfers: list[Transfer] = field(default_factory=list)
    won_from_guests: list[tuple[Player, int]] = field(default_factory=list)
    """The accounts that `transfers` pay, each with how much of that guests have lost to them."""
    arrived: list[str] = field(default_factory=list)
    """The addresses of those who have just sat down."""
    departed: list[Player] = field(default_factory=list)
    """Those who have just lost their seat, and get this update as their last."""
    out_earlier: list[Leaver] = field(default_factory=list)
    """Those who left a sit-and-go or a match before the change that ends it, and are told who has won."""
    summary_to: list[Contact] = field(default_factory=list)
    """All who have played at the home game that this change closes."""
