"""Hall time, which stands still whenever players cannot reach the hall, and the alarms that are set in it.

Every clock and deadline is in hall time, and its reading is stored with every commit. So downtime is given back to all
clocks at once by going on from the stored reading, and a jump of the system clock changes nothing.
"""

import heapq
import itertools
import logging
import math
import time
from collections.abc import Callable, Hashable

log = logging.getLogger(__name__)

FROZEN_SECONDS = 1

Alarm = tuple[float, int, Hashable]


def waking_clock(monotonic: Callable[[], float] = time.monotonic) -> Callable[[], float]:
    """A monotonic clock that leaves out the time for which the process was paused. Read it many times a second."""
    last, reading = monotonic(), 0.0

    def read() -> float:
        nonlocal last, reading
        now = monotonic()
        reading += FROZEN_SECONDS if now - last > FROZEN_SECONDS else now - last
        last = now
        return reading

    return read


class HallTime:
    """A clock that can be paused, and its alarms. It starts paused."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self.monotonic = monotonic
        self._reading = self._resumed_at = 0.0
        self._since: float | None = None
        self._since_unheld: float | None = None
        self._alarms: dict[Hashable, tuple[Alarm, Callable[[], None]]] = {}
        self._queue: list[Alarm] = []  # A heap with no callbacks, since a replaced one would keep its table in memory.
        self._order = itertools.count()

    def now(self) -> float:
        if self._since is None or (passed := self.monotonic() - self._since) < 0:
            return self._reading
        return self._reading + passed

    @property
    def waiting(self) -> float:
        """The seconds for which it has yet to stand still, though it is not paused."""
        return 0 if self._since is None else max(0, self._since - self.monotonic())

    @property
    def resting(self) -> float:
        """As `waiting`, but without a hold, which nearly always ends at once."""
        return self.waiting if self._since_unheld is None else max(0, self._since_unheld - self.monotonic())

    @property
    def since_outage(self) -> float:
        """The seconds for which it has run since it was last stopped or set back. Infinite if it never was."""
        return self.now() - self._resumed_at if self._resumed_at else math.inf

    def pause(self, *, back: float = 0) -> None:
        """Stops the clock, and rewinds it by `back` seconds, but not past the last resumption."""
        self._set(max(self._resumed_at, self.now() - back), None)

    def resume(self, *, after: float = 0, back: float = 0) -> None:
        """Rewinds by `back` seconds, but not past the last resumption, and runs again in `after` seconds."""
        self._resumed_at = max(self._resumed_at, self.now() - back)
        self._set(self._resumed_at, self.monotonic() + after)

    def hold(self, seconds: float) -> None:
        """Stops the clock for that long, or until `release`."""
        if (since := self._since) is not None:
            unheld = since if self._since_unheld is None else self._since_unheld
            self._set(self.now(), max(since, self.monotonic() + seconds), unheld)

    def release(self) -> None:
        """Ends a hold, but no pause or wait that has another cause."""
        if self._since_unheld is not None:
            self._set(self.now(), max(self._since_unheld, self.monotonic()))

    def reset(self, reading: float) -> None:
        """Sets the clock to a stored reading, pauses it, and cancels all alarms."""
        self._resumed_at = reading
        self._set(reading, None)
        self._alarms.clear()
        self._queue.clear()

    def _set(self, reading: float, since: float | None, since_unheld: float | None = None) -> None:
        self._reading, self._since, self._since_unheld = reading, since, since_unheld

    @property
    def alarms(self) -> int:
        return len(self._alarms)

    def set_alarm(self, key: Hashable, when: float | None, ring: Callable[[], None]) -> None:
        """Has `ring` called at that hall time, in place of any alarm with that key. None only cancels that alarm."""
        if when is None:
            return self.cancel(key)
        heapq.heappush(self._queue, alarm := (when, next(self._order), key))
        self._alarms[key] = alarm, ring
        if len(self._queue) > 2 * len(self._alarms) + 1000:  # Each move leaves a replaced alarm behind.
            self._queue = sorted(alarm for alarm, _ in self._alarms.values())
        return None

    def is_set(self, key: Hashable) -> bool:
        return key in self._alarms

    def time_of(self, key: Hashable) -> float:
        """When the alarm of that key rings. Minus infinity if there is none."""
        return standing[0][0] if (standing := self._alarms.get(key)) else -math.inf

    def cancel(self, key: Hashable) -> None:
        self._alarms.pop(key, None)

    def has_due(self) -> bool:
        """Whether `ring_due` may have something to ring."""
        return self._since is not None and bool(self._queue) and self._queue[0][0] <= self.now()

    def ring_due(self) -> None:
        """Rings each alarm whose time has come, unless the clock is paused."""
        now = self.now()
        while self._since is not None and self._queue and self._queue[0][0] <= now:
            _, _, key = alarm = heapq.heappop(self._queue)
            if key in self._alarms and self._alarms[key][0] is alarm:
                _, ring = self._alarms.pop(key)
                try:
                    ring()
                except Exception:
                    log.exception("The alarm %r failed.", key)
