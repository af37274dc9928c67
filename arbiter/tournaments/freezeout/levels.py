"""The length of a freezeout's levels and of its late entry, and the clock that counts them."""

from dataclasses import dataclass

from arbiter.table.terms import Terms
from arbiter.tournaments.plan import Plan

USUAL_LEVEL_IN_TURNS = 10  # So a level lasts 5 minutes where a turn has 30 s, and a faster game has shorter ones.
USUAL_LEVEL_SECONDS = 300
LATE_LEVELS = 3


def level_seconds(plan: Plan, terms: Terms) -> float:
    turn = terms.format.clock.delay if terms.format.clock else 0
    return plan.level_seconds or USUAL_LEVEL_IN_TURNS * turn or USUAL_LEVEL_SECONDS


def late_seconds(plan: Plan, terms: Terms) -> float:
    return LATE_LEVELS * level_seconds(plan, terms) if plan.late_seconds is None else plan.late_seconds


@dataclass(slots=True)
class LevelClock:
    """Counts the seconds of play. It is told the time, and starts stopped."""

    counted: float = 0
    running_since: float | None = None

    def played(self, now: float) -> float:
        return self.counted + self.since_resumed(now)

    def since_resumed(self, now: float) -> float:
        """Time that is given back after a fault can put `now` before the clock's start."""
        return 0 if self.running_since is None else max(0, now - self.running_since)

    def run(self, now: float) -> None:
        if self.running_since is None:
            self.running_since = now

    def stop(self, now: float) -> None:
        self.counted, self.running_since = self.played(now), None
