"""The allowance for a player's lag. The figures are lichess's."""

from collections import deque

MOST_GRACE = 2.0


class Lag:
    """Gives back the measured round trip on each move, out of a quota, so that faking lag gains little."""

    def __init__(self, game_seconds: float) -> None:
        self._gain = min(1.0, 0.004 * game_seconds + 0.15)
        self._quota = 3 * self._gain
        self._trips: deque[float] = deque(maxlen=3)
        self._trip = 0.0
        self.ping: tuple[str, float] | None = None
        """The id and time of the latest ping; the id is empty once it has been answered."""
        self.round_trip: float | None = None
        """The latest that was measured, in seconds."""
        self.allowance = 0.0
        """The most seconds that the next move will be given back."""

    def measure(self, round_trip: float) -> None:
        self.round_trip = round_trip
        self._trips.append(round_trip)
        self._trip = min(*self._trips, MOST_GRACE)  # The quickest counts, since a slow one may be only a busy moment.
        self.allowance = min(self._trip, self._quota)

    def spend(self, thought: float) -> float:
        """The seconds to give back on a move that seemed to take this long."""
        given = min(self.allowance, thought)
        self._quota = min(self._quota - given + self._gain, 7 * self._gain)
        self.allowance = min(self._trip, self._quota)
        return given
