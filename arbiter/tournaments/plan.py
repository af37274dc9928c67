"""`Plan`: what an organiser has asked for, beside the terms of the games."""

from dataclasses import dataclass
from typing import Literal

from components.runtime.titles import plan_title
from tablehall import Text

FormatName = Literal["swiss", "round-robin", "knockout", "arena", "freezeout"]
IN_ROUNDS: tuple[FormatName, ...] = ("swiss", "round-robin", "knockout")
Pace = Literal["break", "times", "word", "at-once"]
"""When a round begins: after a break, at a set time, on the organiser's word, or together with all the others."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A plan is stored as JSON, so a new field needs a default. Whether a tournament is private is in its `Terms`."""

    format: FormatName
    rounds: int | None = None
    """The number of rounds of a Swiss."""
    cycles: int = 1
    """How often each pair meets in a round robin."""
    match_games: int = 1
    """The games of a match in a knock-out, before any tie-break."""
    minutes: int | None = None
    """The length of an arena."""
    fee: int = 0
    """The chips that it costs to enter a freezeout."""
    level_seconds: float | None = None
    """The length of a freezeout's levels. None for the usual."""
    late_seconds: float | None = None
    """How long after its start a freezeout takes entries. None for the usual."""
    pace: Pace = "break"
    break_seconds: float = 30
    round_every: float | None = None
    """With the pace `times`, the seconds from the start of one round to that of the next."""
    starts_at: float | None = None
    """A Unix time. None if it starts on the organiser's word."""
    zone: str = "UTC"
    """The name of the zone in which its times are shown, and in which a weekly one keeps its hour."""
    weekly: bool = False
    most_entrants: int | None = None
    """None for as many as the format takes."""
    club: str | None = None
    name: str | None = None
    """The organiser's own words."""

    @property
    def title(self) -> Text:
        """The format in words, such as "Swiss of 5 rounds"."""
        return plan_title(self.format, rounds=self.rounds, cycles=self.cycles, minutes=self.minutes, fee=self.fee)
