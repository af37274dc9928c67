"""What a home game keeps of its night: who has played and how they stand, the biggest pot, and the host's orders.

It is stored as JSON, so a new field needs a default.
"""

from dataclasses import asdict, dataclass, field, replace

from arbiter.table.player_contact import Contact
from tablehall import Json


@dataclass(slots=True)
class Tally:
    """One player's night, over all the times that they have sat down."""

    jid: str
    contact: Contact | None = None
    """Where their summary goes if they have left by the end. None for the house, and after an erasure."""
    hands: int = 0
    buy_ins: int = 0
    bought: int = 0
    """The chips of all their buy-ins, or their entry fee."""
    net: int = 0
    removed: bool = False
    """Whether the host has removed them, so that they may not sit."""


@dataclass(frozen=True, slots=True)
class Pot:
    chips: int
    hand: int
    winners: list[str]


@dataclass(frozen=True, slots=True)
class Pause:
    """From when until when, in hall time, nothing is dealt."""

    since: float
    until: float


@dataclass(slots=True)
class Night:
    tallies: list[Tally] = field(default_factory=list)
    hands: int = 0
    biggest_pot: Pot | None = None
    pause: Pause | None = None
    paused_seconds: float = 0
    """How long the pauses that are over have lasted."""
    ending: bool = False
    """Whether the host has ended the night. The hand in play is finished first."""

    @property
    def removed(self) -> list[str]:
        return [tally.jid for tally in self.tallies if tally.removed]

    @property
    def results(self) -> list[Tally]:
        """The tallies of those who have played, the biggest winner first."""
        return sorted((tally for tally in self.tallies if tally.hands), key=lambda tally: -tally.net)

    @property
    def summary(self) -> Json:
        """The night as programs and the page are given it."""
        players = [
            {"player": one.jid, "hands": one.hands, "buy_ins": one.buy_ins, "bought": one.bought, "net": one.net}
            for one in self.results
        ]
        return {"hands": self.hands, "players": players, "biggest_pot": self.biggest_pot and asdict(self.biggest_pot)}

    def tally(self, jid: str) -> Tally:
        """A player's tally, which is begun if they have none."""
        if (found := next((tally for tally in self.tallies if tally.jid == jid), None)) is None:
            self.tallies.append(found := Tally(jid))
        return found

    def count_buy_in(self, jid: str, chips: int) -> None:
        tally = self.tally(jid)
        tally.buy_ins += 1
        tally.bought += chips

    def count_hand(self, number: int, pot: int, gains: dict[str, int]) -> None:
        """Counts a hand for those who were dealt in. If the game gives no `pot`, the winners' gains stand for it."""
        self.hands += 1
        for jid in gains:
            self.tally(jid).hands += 1
        winners = [jid for jid, gain in gains.items() if gain > 0]
        chips = pot or sum(gains[jid] for jid in winners)
        if chips > (self.biggest_pot.chips if self.biggest_pot else 0):
            self.biggest_pot = Pot(chips, number, winners)

    def rename(self, jid: str, pseudonym: str) -> None:
        """Puts a pseudonym in the place of someone who is being erased."""
        for tally in self.tallies:
            if tally.jid == jid:
                tally.jid, tally.contact = pseudonym, None
        if pot := self.biggest_pot:
            self.biggest_pot = replace(pot, winners=[pseudonym if one == jid else one for one in pot.winners])
