"""Which games a bot takes."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from tablehall._game import Json
from tablehall.wire import address
from tablehall.wire.clocks import read_speed
from tablehall.wire.declining import write_reason

ANY_BOT = "bots"
"""Stands in place of the address of someone to challenge."""


class Objection(NamedTuple):
    reason: str
    """The word that `decline` is given, and that the hall puts into the challenger's language."""
    text: str
    """For the bot's own log."""


@dataclass(frozen=True)
class MatchPolicy:
    games: Collection[str]
    opponents: Collection[str] = ()
    """The accounts and domains whose challenges are accepted. Empty for anyone."""
    rated: bool | None = None
    """Whether to accept only rated games or only casual ones. None for both."""
    speeds: Collection[str] = ()
    """The speeds to accept, or empty for all. A game with a timer of its own has no speed, and is accepted."""
    max_games: int = 4
    seek: str | None = None
    """What the bot keeps seeking, as the words after `seek`. None if it only answers challenges."""
    tournaments: Collection[str] = ()
    """The ids of the tournaments that the bot joins."""
    variants: Collection[str] = ()
    """The variants to which the bot opts in. The hall keeps it out of the others."""
    challenges: Collection[tuple[str, str]] = ()
    """Whom the bot challenges, as an address or `ANY_BOT`, and to what."""

    def admits(self, jid: str) -> bool:
        return not self.opponents or jid in self.opponents or address.domain(jid) in self.opponents

    def objection(self, challenge: Json) -> Objection | None:
        """Why the bot declines a challenge, or None if its terms fit. The caller checks `max_games`."""
        speed = read_speed(challenge)
        if not self.admits(challenge["from"]):  # First, since no other terms would help.
            return Objection(write_reason("opponent"), "the sender is not among its opponents")
        if challenge["game"] not in self.games:
            return Objection(write_reason("game", self.games), f"it does not play {challenge['game']}")
        if self.rated not in (None, challenge["rated"]):
            kind = write_reason("rated" if self.rated else "casual")
            return Objection(kind, f"it plays only {kind} games")
        if self.speeds and not challenge.get("time_control"):
            return Objection(write_reason("unable"), "the hall is too old to say the game's speed")
        if self.speeds and speed and speed not in self.speeds:
            return Objection(write_reason("speed", self.speeds), f"it does not play {speed}")
        return None
