"""One game at a table: its position, its clock, and whose turn it has been since when."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from arbiter.table.clock import TwoPeriodClock, clock_for
from arbiter.table.details import Timer
from arbiter.table.terms import Terms
from tablehall import Json, Outcome
from tablehall.seconds import DAY

FIRST_MOVE_SECONDS = 60
UNTIMED_SECONDS = 7 * DAY  # Even a game with no clock must end some day.


class Turn(NamedTuple):
    """A moment at a table: the `seq` of an update, and its hall time."""

    seq: int
    time: float


@dataclass(slots=True)
class Entry:
    """One line of the action log."""

    seq: int
    kind: Literal["action", "aside"]
    seat: int
    action: str
    time: float
    clock: float | None
    request: str | None
    lag: float | None = None
    """The mover's latest measured round trip, in seconds. It is stored, but a replay does not need it."""


class Play:
    """`turns` has the seats that are to act, each with the moment at which its turn began."""

    def __init__(self, terms: Terms, number: int, setup: Json, players: list[str | None], start: Turn) -> None:
        self.terms, self.number, self.setup, self.players, self.start = terms, number, setup, players, start
        self.position = terms.rules.start(setup)
        self.clock = clock_for(terms.format.clock, len(players)) if terms.format.clock else None
        self.log: list[Entry] = []
        self.turns: dict[int, Turn] = {}
        # At a table that plays one game, nobody's clock runs until they have shown up with a first move.
        self.awaited = set() if terms.deals_on else set(range(len(players)))
        self._pass_turn(start)

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    def apply(self, seat: int, action: str, at: Turn, request: str | None) -> Entry:
        self.position.apply(seat, action)
        bank = self.clock.press(seat, at.time) if self.clock else None
        lag = self.clock.lags.get(seat) if self.clock else None
        entry = Entry(at.seq, "action", seat, action, at.time, bank, request, lag.round_trip if lag else None)
        self.log.append(entry)
        self.awaited.discard(seat)
        self.turns.pop(seat, None)  # A withdrawal needs no turn.
        self._pass_turn(at)
        return entry

    def apply_aside(self, seat: int, action: str, at: Turn, request: str | None) -> Entry:
        self.position.apply(seat, action)
        self.log.append(entry := Entry(at.seq, "aside", seat, action, at.time, None, request))
        return entry

    def replay(self, entry: Entry) -> None:
        """Applies a stored entry again, and sets the seat's clock to what was stored with it."""
        apply = self.apply if entry.kind == "action" else self.apply_aside
        again = apply(entry.seat, entry.action, Turn(entry.seq, entry.time), entry.request)
        if self.clock and entry.clock is not None:
            self.clock.banks[entry.seat] = again.clock = entry.clock

    def before(self, seq: int, at: Turn) -> "Play":
        """The game as it was before that entry, clocks included, going on from now."""
        earlier = Play(self.terms, self.number, self.setup, self.players, self.start)
        for entry in self.log:
            if entry.seq < seq:
                earlier.replay(entry)
        earlier.restart_turns(at, self.awaited)
        if earlier.clock and self.clock:
            earlier.clock.lags = self.clock.lags
        return earlier

    def restart_turns(self, at: Turn, awaited: Collection[int]) -> None:
        """Goes on after a takeback. Whoever has had a first move undone has shown up, so their clock runs."""
        self.awaited = set(awaited)
        self.turns.clear()
        self._pass_turn(at)

    def postpone(self, seconds: float) -> None:
        """Makes every time in the game so much later. A takeback replays the log, so its times move too."""
        self.start = Turn(self.start.seq, self.start.time + seconds)
        self.turns = {seat: Turn(turn.seq, turn.time + seconds) for seat, turn in self.turns.items()}
        for entry in self.log:
            entry.time += seconds
        if self.clock:
            self.clock.postpone(seconds)

    def conclude(self, outcome: Outcome, at: Turn) -> None:
        """Ends the game for a reason outside its rules."""
        self.position.outcome = outcome
        self._pass_turn(at)

    def deadline(self, seat: int) -> float:
        """When a seat whose turn it is runs out of time."""
        if seat in self.awaited:
            days = self.clock.control.delay if self.clock and self.terms.correspondence else 0
            return self.turns[seat].time + (days or FIRST_MOVE_SECONDS)
        return self.clock.deadline(seat) if self.clock else self.turns[seat].time + UNTIMED_SECONDS

    @property
    def running(self) -> list[int]:
        """The seats whose `readings` go down."""
        return [seat for seat in self.turns if self.clock and (self.terms.correspondence or seat not in self.awaited)]

    def time_added(self, seq: int) -> tuple[int, float] | None:
        """The seat whose second period began with the update `seq`, and the seconds that it gained."""
        if not (isinstance(clock := self.clock, TwoPeriodClock) and self.log):
            return None
        last = self.log[-1]
        has_gained = (last.seq, last.kind) == (seq, "action") and clock.moves_to_go[last.seat] == 0
        return (last.seat, clock.second.base) if has_gained else None

    def timer(self, seat: int, now: float) -> Timer:
        """The time that a seat has for this turn, without any allowance for lag."""
        if self.clock and seat not in self.awaited:
            return Timer("turn", seat, self.clock.left(seat, now), self.clock.control.delay + self.clock.banks[seat])
        end, start = self.deadline(seat), self.turns[seat].time
        return Timer("first-move" if seat in self.awaited else "turn", seat, end - now, end - start)

    def readings(self, now: float) -> list[int] | None:
        """The milliseconds that each seat's clock shows. In correspondence each move has its days afresh."""
        if (clock := self.clock) is None:
            return None
        seats = range(len(self.players))
        if self.terms.correspondence:
            left = [self.deadline(seat) - now if seat in self.turns else clock.control.delay for seat in seats]
            return [round(1000 * max(0, seconds)) for seconds in left]
        return [round(1000 * clock.left(seat, now)) for seat in seats]

    def _pass_turn(self, at: Turn) -> None:
        to_act = () if self.position.outcome else self.position.turn
        for seat in tuple(self.turns):
            if seat not in to_act:
                del self.turns[seat]
                if self.clock:
                    self.clock.halt(seat, at.time)
        for seat in to_act:
            if seat not in self.turns:
                self.turns[seat] = at
                if self.clock and seat not in self.awaited:
                    self.clock.start(seat, at.time)
