"""The speed of a time control, and how a table's title states one, such as "chess 5+3 rated"."""

import re
from typing import Literal, get_args

from tablehall._game import Json, TimeControl
from tablehall._text import Text

Speed = Literal["bullet", "blitz", "rapid", "classical", "correspondence"]
SPEEDS: tuple[Speed, ...] = get_args(Speed)

_DAY = 24 * 60 * 60
_LIMITS = (180, 480, 1500)  # In seconds, for a game of forty moves.
_CLOCK = re.compile(r" (\d+(?:\.\d+)?)([+d])(\d+)(?: rated)?(?: private)?$")
_EACH_MOVE = re.compile(r" (\d+) s a move(?: rated)?(?: private)?$")
_UNHURRIED = re.compile(r" (?:untimed|\d+ days?)(?: rated)?(?: private)?$")


def forty_moves(clock: TimeControl) -> float:
    return clock.base + 40 * (clock.increment + clock.delay)


def live_speed(clock: TimeControl) -> Speed:
    return SPEEDS[sum(forty_moves(clock) >= limit for limit in _LIMITS)]


def write_time_control(clock: TimeControl | None, speed: Speed | None) -> Json:
    """The key `time_control` of a view or a listing. The speed is None where the game has a timer of its own."""
    if clock is None:
        return {"speed": speed}
    return {"speed": speed, "base": clock.base, "increment": clock.increment, "delay": clock.delay}


def write_clock(clock: TimeControl | None) -> str:
    """A clock as a table's title states it. Released bots read the English form with a pattern, so it cannot change."""
    if clock is None:
        return Text("untimed")
    if days := int(clock.delay // _DAY):
        return Text.plural("{count} day", "{count} days", days)
    if clock.delay and not clock.base:
        return Text("{seconds:g} s a move", seconds=clock.delay)
    minutes = 0 if clock.base == clock.increment < 60 else round(clock.base / 60, 3)  # "0+5" starts with 5 seconds.
    return f"{minutes:g}" + (f"d{clock.delay:g}" if clock.delay else f"+{clock.increment:g}")


def live_clock(title: str) -> TimeControl | None:
    """None in correspondence, and for a game with a timer of its own."""
    if match := _EACH_MOVE.search(title):
        return TimeControl(delay=int(match[1]))
    if (match := _CLOCK.search(title)) is None:
        return None
    base, extra = float(match[1]) * 60, int(match[3])
    return TimeControl(base, delay=extra) if match[2] == "d" else TimeControl(base or extra, increment=extra)


def speed(title: str) -> Speed | None:
    """None for a game with a timer of its own."""
    if (clock := live_clock(title)) is None:
        return "correspondence" if _UNHURRIED.search(title) else None
    return live_speed(clock)
