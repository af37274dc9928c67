"""Which games a bot takes."""

from collections.abc import Collection
from dataclasses import dataclass

from tablehall._game import Json
from tablehall.wire import address
from tablehall.wire.clocks import read_speed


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
    """The ids of those that the bot joins."""
    variants: Collection[str] = ()
    """Those to which the bot opts in. The hall keeps it out of the others."""

    def objection(self, challenge: Json) -> str | None:
        """Why the bot declines a challenge, or None if its terms fit. The caller checks `max_games`."""
        sender, speed = challenge["from"], read_speed(challenge)
        if challenge["game"] not in self.games:
            return f"it does not play {challenge['game']}"
        if self.opponents and sender not in self.opponents and address.domain(sender) not in self.opponents:
            return "the sender is not among its opponents"
        if self.rated not in (None, challenge["rated"]):
            return f"it plays only {'rated' if self.rated else 'casual'} games"
        if self.speeds and not challenge.get("time_control"):
            return "the hall is too old to say the game's speed"
        if self.speeds and speed and speed not in self.speeds:
            return f"it does not play {speed}"
        return None
