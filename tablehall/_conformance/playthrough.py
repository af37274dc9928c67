"""A game that has been played to its end, which the checks can replay to any step."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from random import Random
from typing import get_args

from tablehall._conformance.chance import Chance, Draw
from tablehall._conformance.values import stored
from tablehall._game import Deal, Format, Game, Json, Outcome, Position, Record, Seat, Step, Style

Viewer = int | None
"""A seat, or None for a spectator."""

STYLES: tuple[Style, ...] = get_args(Style)
MOST_ACTIONS = 2000  # The hall calls a longer game off.
IN_PLAY = Outcome((), "")


@dataclass
class Trail:
    """Where the check is, so that a failure can say how to get there."""

    setup: Json | None = None
    steps: Sequence[Step] = ()
    count: int = 0


@dataclass(frozen=True)
class Dealing:
    """The arguments of a call of `Game.deal`, and the draws that it made."""

    seats: Sequence[Seat | None] = ()
    last: tuple[Json, Outcome] | None = None
    draws: Sequence[Draw] = ()


@dataclass
class Playthrough:
    """One game that has been played to its end."""

    game: Game
    format: Format
    players: list[str | None]
    stacks: list[int]
    setup: Json
    steps: list[Step]
    views: list[list[Json]]
    """What each of `viewers` was given before each step, and at the end."""
    outcome: Outcome
    dealing: Dealing = field(default_factory=Dealing)
    trail: Trail = field(default_factory=Trail)
    out: dict[int, int] = field(default_factory=dict)
    """Each seat that went out or withdrew, and after how many steps."""
    stride: int = 1
    """The costly checks look at one position in so many."""

    @property
    def names(self) -> list[str]:
        return [player or "" for player in self.players]

    def positions(self) -> Iterator[Position]:
        """Replays the game as a restarted hall would, and yields its position before each step and at the end."""
        self.mark(0)
        position = self.game.start(stored(self.setup))
        yield position
        for count, step in enumerate(self.steps, 1):
            self.mark(count)
            position.apply(step.seat, step.action)
            yield position

    def spot_checks(self) -> Iterator[tuple[int, Position]]:
        """Yields one position in `stride` and the last, each with the number of steps before it."""
        for count, position in enumerate(self.positions()):
            if count % self.stride == 0 or count == len(self.steps):
                yield count, position

    def position(self, count: int) -> Position:
        """A new position, after so many steps."""
        return next(position for done, position in enumerate(self.positions()) if done == count)

    def branch(self, count: int, seat: int, action: str) -> "Playthrough":
        """This game with another action after so many steps. The later steps stay, and may no longer be legal."""
        return replace(self, steps=[*self.steps[:count], Step(seat, action), *self.steps[count + 1 :]], views=[])

    def mark(self, count: int) -> None:
        """Notes that whatever fails next does so after so many steps of this game."""
        self.trail.setup, self.trail.steps, self.trail.count = self.setup, self.steps, count

    def record(self, count: int | None = None, outcome: Outcome = IN_PLAY) -> Record:
        """The finished game as the hall stores it, or else its first steps with this outcome."""
        played = tuple(self.steps[:count]), self.outcome if count is None else outcome
        started = datetime(2026, 1, 1, tzinfo=UTC)
        return Record("t1", 1, "example.org", started, tuple(self.players), self.format, stored(self.setup), *played)

    def dealt_again(self, draws: Sequence[Draw], random: Random) -> Deal | None:
        """The deal that these draws give in the place of this game's own."""
        return self.game.deal(self.format, self.dealing.seats, copy.deepcopy(self.dealing.last), Chance(random, draws))


def viewers(format: Format) -> list[Viewer]:
    return [*range(format.seats), None]


def name_of(viewer: Viewer) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def views(position: Position, format: Format) -> list[Json]:
    return [position.view(viewer) for viewer in viewers(format)]
