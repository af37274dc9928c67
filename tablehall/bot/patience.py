"""How long an agent may think, before it is taken to have hung and is played for."""

import math

from tablehall.wire.clocks import is_by_days
from tablehall.wire.protocol import State

LEAST_SECONDS = 30.0
"""What any agent gets while its clock allows. It is half of the hall's wait for a first move."""
UNTIMED_SECONDS = 600.0
_SHARE_AFTER_A_HANG = 0.2


class Patience:
    """The time limit for one table's agent. It shrinks after a hang, so that repeated hangs cost little."""

    def __init__(self, limit: float | None) -> None:
        """`limit` is the author's own, in seconds."""
        self._limit = limit
        self._hangs = 0
        self.turns_to_skip = 0
        """The coming turns that are played without asking the agent."""

    def seconds(self, state: State) -> float:
        usual, most = _by_the_clock(state)
        if self._limit:
            return min(self._limit, most)
        return min(usual, most) * (_SHARE_AFTER_A_HANG if self._hangs else 1)

    def note_hang(self) -> None:
        self.turns_to_skip = 4**self._hangs if self._hangs else 0
        self._hangs += 1

    def note_action(self) -> None:
        self._hangs = 0


def _by_the_clock(state: State) -> tuple[float, float]:
    """The seconds that an agent usually gets, and the most after which a move can still be made in time."""
    view = state.view
    if state.seat in view.get("awaited", ()) and not is_by_days(view):
        return LEAST_SECONDS, 1.8 * LEAST_SECONDS
    clocks = view.get("clocks") or ()
    if state.status != "playing" or view.get("outcome") or ("seats" in view and not clocks):
        return LEAST_SECONDS, math.inf
    if state.seat is None or state.seat >= len(clocks):
        return UNTIMED_SECONDS, math.inf
    left = clocks[state.seat] / 1000
    increment = (view.get("time_control") or [0] * 4)[2] or 0
    usual = UNTIMED_SECONDS if is_by_days(view) else max(left / 2, LEAST_SECONDS + 5 * increment)
    return usual, max(0.9 * left, 1)
