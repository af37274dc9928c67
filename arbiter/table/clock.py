"""The clock of one game. It is told the time, and never reads it."""

from arbiter.table.lag import Lag
from tablehall import TimeControl
from tablehall.wire.clocks import forty_moves


class Clock:
    def __init__(self, control: TimeControl, seats: int) -> None:
        self.control = control
        self.banks = [control.base] * seats
        self.lags: dict[int, Lag] = {}
        self._started: dict[int, float] = {}

    def lag(self, seat: int) -> Lag:
        if seat not in self.lags:
            self.lags[seat] = Lag(forty_moves(self.control))
        return self.lags[seat]

    def start(self, seat: int, now: float) -> None:
        self._started[seat] = now

    def press(self, seat: int, now: float) -> float:
        """Ends a seat's turn, gives back its lag, adds the increment, and returns the seconds in its bank."""
        if (started := self._started.get(seat)) is not None:
            if lag := self.lags.get(seat):
                now -= lag.spend(now - started if now > started else 0)
            earned = self.control.increment if self.halt(seat, now) else 0
            self.banks[seat] = round(1000 * (self.banks[seat] + earned)) / 1000
        return self.banks[seat]

    def halt(self, seat: int, now: float) -> bool:
        """Stops a seat's clock, with no increment, and returns whether that was in time."""
        if (left := self.left(seat, now)) < self.banks[seat]:
            self.banks[seat] = left
        self._started.pop(seat, None)
        return left > 0

    def deadline(self, seat: int) -> float:
        """When a running clock's flag falls: a move that is on its way by then still counts."""
        lag = self.lags.get(seat)
        return self._started[seat] + self.control.delay + self.banks[seat] + (lag.allowance if lag else 0)

    def left(self, seat: int, now: float) -> float:
        """The seconds until a running clock shows nothing; for any other, its bank."""
        if (started := self._started.get(seat)) is None:
            return self.banks[seat]
        # Time that is given back after a fault can put `now` before the start of the turn.
        left = started + self.control.delay + self.banks[seat] - (now if now > started else started)
        return left if left > 0 else 0.0
