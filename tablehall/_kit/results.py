"""What bots have done and how long it took, in a form that can be added up over processes."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, Self

_GROWTH = 1.02
_SHORTEST = 1e-5

Timed = Literal["login", "command", "action", "lag"]


@dataclass(slots=True)
class Timings:
    """A histogram of durations. Its bins are 2% wide, so a long run needs no more memory than a short one."""

    bins: Counter[int] = field(default_factory=Counter)

    def add(self, seconds: float) -> None:
        self.bins[round(math.log(max(seconds, _SHORTEST), _GROWTH))] += 1

    def percentile(self, percent: float) -> float:
        """The duration at this percentile by nearest rank, in seconds. 0 if there are no durations."""
        rank = math.ceil(self.bins.total() * percent / 100)
        for bin in sorted(self.bins):
            if (rank := rank - self.bins[bin]) <= 0:
                return _GROWTH**bin
        return 0


@dataclass(frozen=True, slots=True)
class Fault:
    """Why one bot failed, or stopped early."""

    cause: str
    """The message without the addresses, ids and numbers that differ from bot to bot."""
    line: int | None
    step: str
    message: str
    details: str = ""
    status: int = 1
    """The exit status that this fault calls for."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How one bot's run of its scenario ended. `bot` is its number in the swarm, from 0."""

    bot: int
    how: Literal["passed", "stopped", "failed", "interrupted"]
    """`stopped` is no failure: a dispatcher ended the script early, as when no opponent is left."""
    fault: Fault | None = None
    stop: Fault | None = None
    """Where and why it stopped."""
    assertions: int = 0
    """How many it made, whether they held or not."""


@dataclass(slots=True)
class Results:
    """The timings and endings of some bots: those of one worker in one round, or of the whole swarm."""

    timings: defaultdict[Timed, Timings] = field(default_factory=lambda: defaultdict(Timings))
    endings: list[Ending] = field(default_factory=list)
    repeats: int = 0
    """Requests that were sent again, because the hall was unavailable or set a limit."""

    @property
    def actions(self) -> int:
        return self.timings["action"].bins.total()

    def add(self, other: Self) -> None:
        for kind, timings in other.timings.items():
            self.timings[kind].bins.update(timings.bins)
        self.endings += other.endings
        self.repeats += other.repeats
