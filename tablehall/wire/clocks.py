"""Time controls as the hall states them: their speed, the key `time_control`, and their words in a table's title."""

from typing import Literal, get_args

from tablehall._game import Json, TimeControl
from tablehall._text import Text
from tablehall.seconds import DAY

Speed = Literal["bullet", "blitz", "rapid", "classical", "correspondence"]
SPEEDS: tuple[Speed, ...] = get_args(Speed)

_LIMITS = (180, 480, 1500)  # In seconds, for a game of forty moves.


def forty_moves(clock: TimeControl) -> float:
    """The seconds that one player has for a game of forty moves. A second period counts, whenever it begins."""
    return clock.base + 40 * (clock.increment + clock.delay) + (clock.second.base if clock.second else 0)


def live_speed(clock: TimeControl) -> Speed:
    """The speed of a clock that is not for correspondence."""
    return SPEEDS[sum(forty_moves(clock) >= limit for limit in _LIMITS)]


def write_time_control(clock: TimeControl | None, speed: Speed | None) -> list[Speed | float | None]:
    """The key `time_control` of a view or a listing. The speed is None where the game has a timer of its own.

    It is a list because every update holds it, and servers escape each quote of an object's keys. Released
    bots unpack it, so it stays four long.
    """
    return [speed, *_short(clock.base, clock.increment, clock.delay)] if clock else [speed, None, None, None]


def write_second_period(clock: TimeControl | None) -> Json:
    """The key `second_period` of a view or a listing, if the clock has one."""
    second = clock and clock.second
    return {"second_period": _short(second.after, second.base, second.increment)} if second else {}


def _short(*numbers: float) -> list[float]:
    return [int(one) if one == int(one) else one for one in numbers]


def read_speed(view_or_listing: Json) -> Speed | None:
    """The speed in `time_control`. None if the game has a timer of its own, or if the hall is too old to send it."""
    speed: Speed | None = (view_or_listing.get("time_control") or [None])[0]
    return speed


def is_by_days(view_or_listing: Json) -> bool:
    """Whether `time_control` gives days for each move. An untimed game has the same speed, but is played live."""
    return read_speed(view_or_listing) == "correspondence" and view_or_listing["time_control"][3] is not None


def write_clock(clock: TimeControl | None) -> str:
    """A clock as a table's title states it. Released bots read the English form with a pattern, so it cannot change."""
    if clock is None:
        return Text("untimed")
    if days := int(clock.delay // DAY):
        return Text.plural("{count} day", "{count} days", days)
    if clock.delay and not clock.base:
        return Text("{seconds:g} s a move", seconds=clock.delay)
    minutes = 0 if clock.base == clock.increment < 60 else round(clock.base / 60, 3)  # "0+5" starts with 5 seconds.
    first = f"{minutes:g}" + (f"d{clock.delay:g}" if clock.delay else f"+{clock.increment:g}")
    if (second := clock.second) is None:
        return first
    # The pattern reads the end of a title, so the first period stands last.
    facts = {"minutes": round(second.base / 60, 3), "move": second.after, "first": first}
    if second.increment == clock.increment:
        return Text("({minutes:g} min more after move {move}) {first}", **facts)
    return Text("({minutes:g}+{seconds:g} after move {move}) {first}", seconds=second.increment, **facts)
