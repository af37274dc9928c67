"""What a sitting yields: its games, its forfeits and the time that each entrant used."""

from dataclasses import dataclass, field

from tablehall._arena.plan import Sitting
from tablehall._game import Record


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """The result of one game, or of a whole sit-and-go. Its tuples are by seat."""

    deal: int
    entrants: tuple[int, ...]
    figures: tuple[float, ...]
    """What the arena averages: the scores in a game for points, the prizes less the fee, or the game's `measure`."""


@dataclass(frozen=True, slots=True)
class Forfeit:
    deal: int
    why: str
    """What the entrant did wrong, in words that follow "it"."""
    stopped: bool = False
    """Whether its process had to be ended, or ended by itself."""


@dataclass(frozen=True, slots=True)
class Loss:
    """A game that the first entrant lost, which the report shows as an example."""

    score: float
    deal: int
    text: str


@dataclass(slots=True)
class TimeUsed:
    """The seconds that an entrant took over views and actions: in all, and over the slowest."""

    seconds: float = 0
    longest: float = 0

    def add(self, seconds: float, longest: float) -> None:
        self.seconds += seconds
        self.longest = max(self.longest, longest)


@dataclass(slots=True)
class SittingResult:
    sitting: Sitting
    games: list[PlayedGame] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    forfeits: dict[int, Forfeit] = field(default_factory=dict)
    """By entrant. One that forfeits is asked nothing more in the sitting."""
    times: dict[int, TimeUsed] = field(default_factory=dict)
    loss: Loss | None = None
    """The first entrant's worst loss, or the earliest of equally bad ones."""

    @property
    def is_cut_short(self) -> bool:
        """Whether forfeits have left too few to play on."""
        return bool(self.forfeits) and len(self.sitting.match) - len(self.forfeits) < 2
