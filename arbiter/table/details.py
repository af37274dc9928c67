"""What a table tells a client that works nothing out for itself: its timers, and the commands that it would take."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tablehall import Refusal

Checks = dict[str, Callable[[], object]]
"""By a command's words, the check with which that command begins. It changes nothing, and may raise a `Refusal`."""


class Timer(NamedTuple):
    """Something that happens at a table when its time is up."""

    kind: Literal["first-move", "turn", "claim", "deal", "close", "resume"]
    seat: int | None
    """The seat that is waited for."""
    left: float
    whole: float
    """The seconds that it began with."""


def passing(checks: Checks) -> list[str]:
    """The commands whose checks do not refuse them."""
    return [words for words, check in checks.items() if _passes(check)]


def _passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True
