"""The clock of one game. It is told the time, and never reads it."""

from arbiter.table.lag import Lag
from tablehall import Period, TimeControl
from tablehall.wire.clocks import forty_moves


class Clock:
    def __init__(self, control: TimeControl, seats: int) -> None:
        self.control = control
        self.banks = [control.base] * seats
        self.increments = [control.increment] * seats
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
            earned = self.increments[seat] if self.halt(seat, now) else 0
            self.banks[seat] = round(1000 * (self.banks[seat] + earned)) / 1000
        return self.banks[seat]

    def halt(self, seat: int, now: float) -> bool:
        """Stops a seat's clock, with no increment, and returns whether that was in time."""
        if (left := self.left(seat, now)) < self.banks[seat]:
            self.banks[seat] = left
        self._started.pop(seat, None)
        return left > 0

    def postpone(self, seconds: float) -> None:
        """Gives so many seconds back to each running clock."""
        self._started = {seat: started + seconds for seat, started in self._started.items()}

    def halve(self, seat: int) -> None:
        """Takes half of a seat's bank, and its increment."""
        self.banks[seat] /= 2
        self.increments[seat] = 0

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


class TwoPeriodClock(Clock):
    """A clock that adds time once a seat has made so many moves (FIDE 6.3.2). A replay counts them again."""

    def __init__(self, control: TimeControl, seats: int, second: Period) -> None:
        super().__init__(control, seats)
        self.second = second
        self.moves_to_go = [second.after] * seats
        """By seat. It is 0 after the move that gains the time, and less from then on."""

    def press(self, seat: int, now: float) -> float:
        is_in_time = super().press(seat, now) > 0
        self.moves_to_go[seat] -= 1
        if self.moves_to_go[seat] == 0:
            self.increments[seat] = self.second.increment
            if is_in_time:
                self.banks[seat] = round(self.banks[seat] + self.second.base, 3)
        return self.banks[seat]


def clock_for(control: TimeControl, seats: int) -> Clock:
    return TwoPeriodClock(control, seats, control.second) if control.second else Clock(control, seats)
