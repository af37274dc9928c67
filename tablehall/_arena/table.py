"""The table of one sitting: deals, shows each player what a live table would, and referees its answers."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from random import Random
from time import perf_counter
from typing import TypeVar

from tablehall._arena.plan import Plan
from tablehall._arena.player import Fault, Player, Stopped
from tablehall._arena.results import Forfeit, Loss, SittingResult, TimeUsed
from tablehall._game import Json, Outcome, Position, Record, Seat, Step
from tablehall._refusal import Refusal

_NO_DATE = datetime.fromtimestamp(0, UTC)  # A fixed date, so that a seed gives the same records every time.
_Answer = TypeVar("_Answer")


class Table:
    """Plays a sitting's games, and notes their records, forfeits, times and losses in `result`."""

    def __init__(self, plan: Plan, players: Mapping[int, Player], result: SittingResult) -> None:
        self._plan, self._game, self._format, self._labels = plan, plan.game, plan.format, plan.labels
        self._players, self._result, self._forfeits = players, result, result.forfeits
        self.entrants = result.sitting.seating
        """The entrant in each seat."""
        self._seats: dict[int, int] = {}
        """The entrant in each seat that is playing this game."""
        self._keys: Json = {}
        self._last: tuple[Json, Outcome] | None = None
        result.times = {entrant: TimeUsed() for entrant in players}

    def play(self, number: int, stacks: Mapping[int, int], random: Random) -> Position:
        """Plays a game between the entrants in `stacks`. It has no outcome if a forfeit cut a hand for chips short."""
        plan, is_first = self._plan, self._last is None
        setup = self._deal(stacks, random) | (plan.presets[number % len(plan.presets)] if plan.presets else {})
        if is_first:
            self._start_players(number)
        position, steps = self._game.start(setup), list[Step]()
        while step := self._next_step(number, position):
            position.apply(step.seat, step.action)
            if plan.recorded:
                steps.append(step)
        if self._forfeits and plan.kind in ("points", "solo"):
            position.outcome = self._forfeited(position.outcome)
        if outcome := position.outcome:
            self._last = setup, outcome
            self._note_loss(number, position, outcome)
            if plan.recorded:
                names = tuple(self._labels[entrant] if entrant in stacks else None for entrant in self.entrants)
                record = Record("arena", 0, "Tablehall", _NO_DATE, names, self._format, setup, tuple(steps), outcome)
                self._result.records.append(record)
        return position

    def view(self, position: Position, seat: int | None) -> Json:
        ended = position.outcome
        outcome = ended and {"scores": list(ended.scores), "reason": ended.reason}
        return position.view(seat) | self._keys | {"outcome": outcome}

    def _deal(self, stacks: Mapping[int, int], random: Random) -> Json:
        """The setup of a deal. The game knows the seats only by number, so the deal is the same whoever sits there."""
        format = self._format
        ready = [Seat(str(seat), stacks[one]) if one in stacks else None for seat, one in enumerate(self.entrants)]
        deal = self._game.deal(format, ready, self._last, random)
        assert deal, "the table is full, or is a sit-and-go with two players left"
        if deal.seating:
            self.entrants = tuple(self.entrants[origin] for origin in deal.seating)
        self._seats = {seat: entrant for seat, entrant in enumerate(self.entrants) if entrant in stacks}
        names = [self._labels[entrant] for entrant in self.entrants]
        self._keys = {"title": format.title, "players": names, "time_control": None, "clocks": None}
        self._keys["bots"] = list(self._seats)
        if format.pause is not None:
            seats = [
                {"player": name, "stack": stacks[entrant], "out": False} if entrant in stacks else None
                for name, entrant in zip(names, self.entrants, strict=True)
            ]
            self._keys |= {"seats": seats, "host": None}
            self._keys |= {"buy_in": self._plan.fee or format.stack} if format.stack else {}
            self._keys |= {"prizes": list(format.prizes)} if format.prizes else {}
        return deal.setup

    def _start_players(self, number: int) -> None:
        sitting = self._result.sitting
        seed = f"{self._plan.seed} {sitting.deals.start} {sitting.shift}"
        apart = [entrant for entrant in sitting.match if self._plan.launches[entrant]]
        for seat, entrant in self._seats.items():
            if entrant not in self._forfeits and not self._result.is_cut_short:
                # With one seed, two processes would draw the very same numbers from `random`.
                shared_seed = f"{seed} process {seat}" if entrant in apart[1:] else seed
                try:
                    self._players[entrant].start(f"{seed} seat {seat}", shared_seed)
                except Fault as fault:
                    self._forfeit(number, entrant, fault)

    def _next_step(self, number: int, position: Position) -> Step | None:
        """Shows the position to every player, and returns the mover's action. None once the game is over."""
        mover, step = next(iter(position.turn), None), None
        for seat, entrant in self._seats.items():
            # A view costs more than most actions do, so none is built for a player that would ignore it.
            if seat != mover and self._players[entrant].observes and self._is_playing(entrant):
                self._ask(number, entrant, self._players[entrant].observe, self.view(position, seat))
        if mover is None:
            return None
        if self._is_playing(entrant := self._seats[mover]):
            words = self._ask(number, entrant, self._players[entrant].act, self.view(position, mover))
            try:
                step = None if words is None else Step(mover, position.read(mover, words))
            except Refusal as refusal:
                self._forfeit(number, entrant, Fault(f"played {words!r:.60}, which was refused: {refusal}"))
        if step or (self._result.is_cut_short and self._plan.kind != "prizes"):
            return step
        return Step(mover, position.withdrawal(mover) or position.timeout(mover))

    def _is_playing(self, entrant: int) -> bool:
        if not self._forfeits:
            return True
        return entrant not in self._forfeits and not self._result.is_cut_short

    def _ask(self, number: int, entrant: int, question: Callable[[Json], _Answer], view: Json) -> _Answer | None:
        began = perf_counter()
        try:
            return question(view)
        except Fault as fault:
            self._forfeit(number, entrant, fault)
            return None
        finally:
            seconds = perf_counter() - began
            self._result.times[entrant].add(seconds, seconds)

    def _forfeit(self, number: int, entrant: int, fault: Fault) -> None:
        self._forfeits[entrant] = Forfeit(number, str(fault), isinstance(fault, Stopped))

    def _forfeited(self, outcome: Outcome | None) -> Outcome:
        """The outcome with nothing for those who forfeited. If the others could not play on, they have won."""
        if outcome is None or self._result.is_cut_short:
            outcome = Outcome((1.0,) * len(self.entrants), "forfeit")
        by_seat = zip(self.entrants, outcome.scores, strict=False)
        scores = tuple(0.0 if entrant in self._forfeits else score for entrant, score in by_seat)
        return outcome if scores == outcome.scores else Outcome(scores, outcome.reason)

    def _note_loss(self, number: int, position: Position, outcome: Outcome) -> None:
        if 0 not in self.entrants:
            return
        score = outcome.scores[seat := self.entrants.index(0)]
        lost = score == 0 if self._format.stack is None else score < 0
        if lost and (self._result.loss is None or score < self._result.loss.score):
            text = self._game.text(self.view(position, seat), seat, self._keys["players"], "letters")
            self._result.loss = Loss(score, number, f"{text.replace('`', '')}\nLost by {outcome.reason}.")
