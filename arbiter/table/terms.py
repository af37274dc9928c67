"""The terms of a game as players write them: `chess 5+3 white`. The words that are not the arbiter's go to the game."""

import json
import re
from dataclasses import astuple, dataclass, replace
from functools import cached_property

from tablehall import Format, Game, Json, Refusal, TimeControl, game_names, load_game
from tablehall.wire.clocks import Speed, live_speed, write_clock, write_time_control

DAY = 24 * 60 * 60
MOST_MINUTES = 180
MOST_INCREMENT = 180
MOST_DAYS = 14

_CLOCK = re.compile(r"(\d{1,6}(?:[.,]\d{1,3})?|[.,]\d{1,3})([+|d])(\d{1,6})", re.ASCII)
_DAYS = re.compile(r"(\d{1,6})(?:d|days?)", re.ASCII)


@dataclass(frozen=True)
class Terms:
    game: str
    format: Format
    side: int | None = None
    """The seat that the person who named the terms asks for."""
    rated: bool = False
    private: bool = False
    duel: bool = False
    """Between the two who met, and nobody else: the table closes when either is gone."""

    @property
    def rules(self) -> Game:
        return load_game(self.game)

    @cached_property
    def deals_on(self) -> bool:
        """Whether players come and go between games, rather than meet for one."""
        return self.format.pause is not None

    @cached_property
    def correspondence(self) -> bool:
        return self.format.clock is not None and self.format.clock.delay >= DAY

    @property
    def speed(self) -> Speed:
        if (clock := self.format.clock) is None or self.correspondence:
            return "correspondence"
        return live_speed(clock)

    @cached_property
    def time_control(self) -> Json:
        """The clock and the speed, as views and listings give them."""
        return write_time_control(self.format.clock, None if self.deals_on else self.speed)

    @property
    def pool(self) -> str:
        """The name of the rating that the game counts for."""
        return f"{self.game} {self.speed}"

    @property
    def price(self) -> int:
        """The chips that a seat costs."""
        if not self.deals_on:
            return 0
        return sum(self.format.prizes) // self.format.seats if self.format.prizes else self.format.stack or 0

    @cached_property
    def key(self) -> str:
        """Equal for terms that can meet, even if one has been stored, which makes lists of tuples and 0.0 of 0.

        It is stored in `tables.vacancy`, so a change to it needs a migration.
        """
        format = self.format
        clock = format.clock and [*map(float, astuple(format.clock))]
        pause = None if format.pause is None else float(format.pause)
        played = [format.seats, format.options, clock, format.stack, pause, format.prizes, format.rateable]
        return json.dumps([self.game, *played, self.rated], sort_keys=True)

    @cached_property
    def title(self) -> str:
        clock = "" if self.deals_on else write_clock(self.format.clock)
        return " ".join(filter(None, (self.format.title, clock, "rated" * self.rated, "private" * self.private)))


def read_terms(text: str, *, seats: int | None = None) -> Terms:
    name, *words = re.sub(r"(?i)(\d) (days?)\b", r"\1\2", text).split()
    game, rest = load_game(name.lower()), []
    ours: dict[str, str] = {}
    for word in words:
        if (kind := _kind_of(word.lower(), game)) is None:
            rest.append(word)
        elif ours.setdefault(kind, word.lower()) != word.lower():
            raise Refusal("malformed", f'"{word}" clashes with "{ours[kind]}". Leave one of them out.')
    format = game.configure(rest, seats=seats)
    if "clock" in ours:
        if format.pause is not None:
            raise Refusal("malformed", f'{game.name.capitalize()} has its own timer. Write it like "{game.example}".')
        format = replace(format, clock=_read_clock(ours["clock"]))
    rated = ours.get("rating") == "rated"
    if rated and not (format.rateable and format.seats == 2 and format.pause is None):
        raise Refusal("illegal", f'This game of {format.title} cannot be rated. Leave out "rated".')
    side = game.sides.index(ours["side"]) if "side" in ours else None
    return Terms(game.name, format, side, rated, "private" in ours)


def games_on_offer() -> list[str]:
    """The installed games, as a newcomer is offered them: those that are played alone come last."""
    return sorted(game_names(), key=_is_played_alone)


def _is_played_alone(name: str) -> bool:
    try:
        return load_game(name).configure([]).seats == 1
    except Refusal:  # It needs more words than its name.
        return False


def examples() -> list[str]:
    return [load_game(name).example for name in games_on_offer()]


def _kind_of(word: str, game: Game) -> str | None:
    if word == "untimed" or _CLOCK.fullmatch(word) or _DAYS.fullmatch(word):
        return "clock"
    if word in ("rated", "casual", "unrated"):
        return "rating"
    return "side" if word in game.sides else "private" if word == "private" else None


def _read_clock(word: str) -> TimeControl | None:
    if days := _DAYS.fullmatch(word):
        if not 1 <= int(days[1]) <= MOST_DAYS:
            raise Refusal("malformed", f'A move can have from 1 to {MOST_DAYS} days. Write it like "3 days".')
        return TimeControl(delay=int(days[1]) * DAY)
    if (match := _CLOCK.fullmatch(word)) is None:
        return None
    minutes, extra = float(match[1].replace(",", ".")), int(match[3])
    if minutes > MOST_MINUTES or extra > MOST_INCREMENT or not (minutes or extra):
        limits = f"up to {MOST_MINUTES} minutes, and up to {MOST_INCREMENT} seconds more for each move"
        raise Refusal("malformed", f'A clock has {limits}. Write it like "5+3", or "untimed" for none.')
    if minutes * 60 + extra < 1:
        raise Refusal("malformed", 'A clock needs at least a second. Write it like "0.5+0".')
    if match[2] == "d":
        return TimeControl(minutes * 60, delay=extra)
    return TimeControl(minutes * 60 or extra, increment=extra)
