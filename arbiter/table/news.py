"""What a change did at a table, as data. `live/news_text.py` has the sentence for each kind."""

from dataclasses import dataclass, field
from typing import Literal

from tablehall import Json

NewsKind = Literal[
    # At any table
    "called-off",
    "deserted",
    "nobody-came",
    "too-long",
    "playing-elsewhere",
    "gone",
    # At a match
    "resigned",
    "aborted",
    "no-first-move",
    "abandoned",
    "abandoned-drawn",
    "declined",
    "rematch-lapsed",
    "took-back",
    "time-added",
    "berserk",
    "left",
    "rated",
    # At a match for three or more, as is "placed"
    "forfeited",
    "agreed",
    # At any table with chips
    "sat-out",
    "timed-out",
    "came-back",
    "leaving",
    "over-guests-limit",
    "own-chips",
    # At a cash table
    "sat-down",
    "brought-back",
    "topped-up",
    "topped-up-for-next",
    "broke",
    "bought-in-again",
    "overstayed",
    "cashed-out",
    # At a sit-and-go
    "blinds-still-due",
    "all-overstayed",
    "withdrew",
    "bot-withdrew",
    "refunded",
    "placed",
    # At a home game
    "stakes",
    "stakes-to-agree",
    "started-short",
    "pausing",
    "paused",
    "resumed",
    "pause-over",
    "removing",
    "removed",
    "readmitted",
    "new-host",
    "last-hand",
    "night-ended",
    # At a freezeout
    "moved",
    "dealt-in-anyway",
    "placed-so-far",
    "only-house-left",
    "broke-down",
    "broke-down-too-often",
    "tournament-cancelled",
]

DropOutCause = Literal["resigned", "abandoned", "no-first-move", "forfeited"]
"""The news that says why someone has left a game for three or more."""

LapseCause = Literal["playing-elsewhere", "gone"]
"""The news that says why someone's offer of a game has lapsed."""


@dataclass(frozen=True, slots=True)
class News:
    """It is stored as JSON, so a kind and its facts must keep their names."""

    kind: NewsKind
    player: str | None = None
    """The address of the player whom it is about."""
    facts: Json = field(default_factory=dict)
    """The parameters of its sentence. That of a `player` also has their name, as suits each reader."""
