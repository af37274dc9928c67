"""`RoundsFormat`: the rules of a tournament that is played in rounds. It knows no game, no address and no time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from arbiter.tournaments.model import Pairing, Participation, Standing, Tournament
from arbiter.tournaments.plan import Plan
from tablehall import Text


@dataclass(frozen=True, slots=True)
class Competitor:
    """What a format knows of an `Entrant`."""

    number: int
    seed: int
    rating: int | None = None
    first_round: int = 1
    status: Participation = "in"


@dataclass(frozen=True, slots=True)
class Progress:
    """A tournament so far. It can be pickled, and a format never changes it."""

    plan: Plan
    competitors: Sequence[Competitor]
    """In the order of their seeds."""
    pairings: Sequence[Pairing] = ()

    @classmethod
    def of(cls, tournament: Tournament) -> "Progress":
        entrants = sorted(tournament.entrants.values(), key=lambda entrant: entrant.seed)
        competitors = [Competitor(one.number, one.seed, one.rating, one.first_round, one.status) for one in entrants]
        return cls(tournament.plan, competitors, list(tournament.pairings))

    @property
    def round(self) -> int:
        """The latest that has been paired, or 0."""
        return max((pairing.round for pairing in self.pairings), default=0)


class RoundsFormat(ABC):
    """The director gives a forfeit at once against anyone who is paired though they are not `in`."""

    most_entrants: int
    is_costly: bool = False
    """Whether `pair` must run in another process even for a small field."""

    @abstractmethod
    def rounds(self, progress: Progress) -> int:
        """How many rounds there are to be, for these entrants."""

    @abstractmethod
    def pair(self, progress: Progress) -> list[Pairing]:
        """The next round, with a result already on each pairing of one entrant. Empty if the tournament is over.

        It is called when every pairing has a result. With the pace `at-once` it is called again and again at the
        start, with no results, until it is empty.
        """

    @abstractmethod
    def standings(self, progress: Progress) -> dict[int, Standing]:
        """Every entrant's standing, by number. It is also called in the middle of a round."""

    def stand_in(self) -> "RoundsFormat":
        """The format that does a job at which this one has failed. It is quick enough for the arbiter's own process."""
        return self

    def further_games(self, progress: Progress) -> list[Pairing]:
        """The games of the current round that can begin now and are not yet paired, such as a match's next leg."""
        return []

    def eliminated(self, progress: Progress) -> set[int]:
        """The entrants who have lost their place for good."""
        return set()

    def objection_to_correction(self, progress: Progress, game: Pairing, *, is_over: bool) -> Text | None:
        """Why the game cannot have this other result, if so. `progress` still has the old one."""
        return None

    def takes_late_entries(self, progress: Progress) -> bool:
        return False

    def missed_rounds(self, progress: Progress, entrant: int) -> list[Pairing]:
        """The pairings, such as a half-point bye, that a late entrant gets for the rounds that have been paired."""
        return []
