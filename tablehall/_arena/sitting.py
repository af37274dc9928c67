"""Plays a sitting: deals, shows each agent what a live table would, and referees its answers."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random

from tablehall._agent import Agent
from tablehall._arena.plan import Plan, Sitting
from tablehall._game import Json, Outcome, Position, Record, Seat, Step
from tablehall._plugins import load_agent
from tablehall._refusal import Refusal
from tablehall._user_code import describe

_NO_DATE = datetime.fromtimestamp(0, UTC)  # A fixed date, so that a seed gives the same records every time.


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """The result of one game. Its tuples are by seat."""

    deal: int
    entrants: tuple[int, ...]
    scores: tuple[float, ...]
    figures: tuple[float, ...]
    """What the arena averages: the scores in a game for points, and otherwise the game's own `measure`."""
    forfeit: tuple[int, str] | None
    """The entrant that forfeited the game, and what it did wrong."""
    record: Record | None


@dataclass(frozen=True, slots=True)
class Loss:
    """A game that the first entrant lost, which the report shows as an example."""

    score: float
    deal: int
    text: str


@dataclass(slots=True)
class SittingResult:
    sitting: Sitting
    games: list[PlayedGame] = field(default_factory=list)
    loss: Loss | None = None
    """The first entrant's worst loss, or the earliest of equally bad ones."""


class _Forfeit(Exception):
    def __init__(self, seat: int, why: str) -> None:
        self.seat, self.why = seat, why


def play_sitting(plan: Plan, sitting: Sitting, advance: Callable[[int], None] = lambda games: None) -> SittingResult:
    """Plays a sitting to its end or to its first forfeit. `advance` is called with 1 after each game."""
    with redirect_stdout(sys.stderr):  # What an agent prints is no part of the result.
        return _Table(plan, sitting).play(advance)


class _Table:
    def __init__(self, plan: Plan, sitting: Sitting) -> None:
        self._plan, self._game, self._format = plan, plan.game, plan.format
        self._result, self._entrants = SittingResult(sitting), sitting.seating
        self._seed = f"{plan.seed} {sitting.deals.start} {sitting.shift}"
        self._agents: dict[int, Agent] = {}
        self._keys: Json = {}

    def play(self, advance: Callable[[int], None]) -> SittingResult:
        _seed_shared_generators(self._seed)
        last = None
        for number in self._result.sitting.deals:
            setup = self._deal(number, last)
            last = setup, self._play_game(number, setup)
            advance(1)
            if self._result.games[-1].forfeit:
                break
        return self._result

    def _deal(self, number: int, last: tuple[Json, Outcome] | None) -> Json:
        """The setup of a deal. The game knows the seats only by number, so the deal is the same whoever sits there."""
        plan, stack = self._plan, self._format.stack or 0
        seats = [Seat(str(seat), stack) for seat in range(self._format.seats)]
        deal = self._game.deal(self._format, seats, last, Random(f"{plan.seed} deal {number}"))
        assert deal, "a full table is ready"
        if deal.seating:
            self._entrants = tuple(self._entrants[origin] for origin in deal.seating)
        labels = plan.labels
        names = [labels[entrant] for entrant in self._entrants]
        self._keys = {"title": self._format.title, "players": names, "time_control": None, "clocks": None}
        self._keys["bots"] = list(range(len(names)))
        if self._format.pause is not None:
            self._keys |= {"seats": [{"player": name, "stack": stack, "out": False} for name in names], "host": None}
            self._keys |= {"buy_in": stack} if stack else {}
        return deal.setup | (plan.presets[number % len(plan.presets)] if plan.presets else {})

    def _play_game(self, number: int, setup: Json) -> Outcome:
        plan, position, steps, forfeit = self._plan, self._game.start(setup), list[Step](), None
        seats, names = range(len(self._entrants)), tuple(self._keys["players"])
        try:
            while step := self._next_step(position):
                position.apply(step.seat, step.action)
                if plan.recorded:
                    steps.append(step)
        except _Forfeit as fault:
            forfeit = self._entrants[fault.seat], fault.why
            if plan.kind != "chips":
                position.outcome = Outcome(tuple(float(seat != fault.seat) for seat in seats), "forfeit")
        if (outcome := position.outcome) is None:
            self._result.games.append(PlayedGame(number, self._entrants, (), (), forfeit, None))
            return Outcome((), "forfeit")
        figures, record = outcome.scores, None
        if plan.kind != "points":
            view = self._view(position, None)
            figures = tuple(self._game.measure(view, seat) for seat in seats)
        if plan.recorded:
            record = Record("arena", 0, "Tablehall", _NO_DATE, names, self._format, setup, tuple(steps), outcome)
        self._result.games.append(PlayedGame(number, self._entrants, outcome.scores, figures, forfeit, record))
        self._note_loss(number, position, outcome)
        return outcome

    def _next_step(self, position: Position) -> Step | None:
        """Shows every agent the position, and returns the mover's action. None once the game is over."""
        mover, view = next(iter(position.turn), None), Json()
        for seat in range(len(self._entrants)):
            agent = self._agent(seat)
            # A view costs more than most actions do, so none is built for an agent that would ignore it.
            if seat == mover or type(agent).observe is not Agent.observe:
                seen = self._view(position, seat)
                with _forfeit_on_error(seat):
                    agent.observe(seen)
                view = seen if seat == mover else view
        if mover is None:
            return None
        with _forfeit_on_error(mover):
            words: object = self._agent(mover).act(view)
        if not isinstance(words, str):
            raise _Forfeit(mover, f"answered {words!r:.60}, but an action is a string.")
        try:
            return Step(mover, position.read(mover, words))
        except Refusal as refusal:
            raise _Forfeit(mover, f"played {words!r:.60}, which was refused: {refusal}") from None

    def _agent(self, seat: int) -> Agent:
        if (entrant := self._entrants[seat]) not in self._agents:
            with _forfeit_on_error(seat):
                generator = Random(f"{self._seed} seat {seat}")
                self._agents[entrant] = load_agent(self._plan.name, self._plan.agents[entrant], generator)
        return self._agents[entrant]

    def _view(self, position: Position, seat: int | None) -> Json:
        ended = position.outcome
        outcome = ended and {"scores": list(ended.scores), "reason": ended.reason}
        return position.view(seat) | self._keys | {"outcome": outcome}

    def _note_loss(self, number: int, position: Position, outcome: Outcome) -> None:
        if 0 not in self._entrants:
            return
        score = outcome.scores[seat := self._entrants.index(0)]
        lost = score < 0 if self._plan.kind == "chips" else score == 0
        if lost and (self._result.loss is None or score < self._result.loss.score):
            text = self._game.text(self._view(position, seat), seat, self._keys["players"], "letters")
            self._result.loss = Loss(score, number, f"{text.replace('`', '')}\nLost by {outcome.reason}.")


@contextmanager
def _forfeit_on_error(seat: int) -> Iterator[None]:
    """Turns whatever an agent raises in the block into a forfeit by its seat."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise _Forfeit(seat, f"raised {describe(error)}.") from None


def _seed_shared_generators(seed: str) -> None:
    """Seeds `random` and `numpy.random`, for agents that draw from those and not from their own generator."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(Random(seed).getrandbits(32))
