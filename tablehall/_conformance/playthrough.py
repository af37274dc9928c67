"""Seeded random games at one table, played as the hall would play them."""

import copy
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import permutations
from random import Random
from typing import NamedTuple, get_args

from tablehall._conformance.chance import Chance, Draw
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.values import contrast, require_json, stored
from tablehall._game import Deal, Format, Game, Json, Outcome, Position, Record, Seat, Step, Style
from tablehall._refusal import Refusal

Viewer = int | None
"""A seat, or None for a spectator."""

STYLES: tuple[Style, ...] = get_args(Style)
MOST_ACTIONS = 2000  # The hall calls a longer game off.
IN_PLAY = Outcome((), "")
_GAMES_AT_A_DEALING_TABLE = 4
_GAMES_AT_A_MATCH = 2  # The second is a rematch.
_ASIDE_CHANCE = 0.03


class Manner(NamedTuple):
    """How the players at one table behave."""

    timeouts: float = 0
    """The chance that a turn's time runs out. Half as often, someone withdraws."""
    habit: float = 0
    """The chance of taking the second legal action. Pure chance would fold or go all in, and seldom see a river."""


_MANNERS = Manner(), Manner(habit=0.8), Manner(timeouts=0.2), Manner(timeouts=0.02)


@dataclass
class Trail:
    """Where the check is, so that a failure can say how to get there."""

    setup: Json | None = None
    steps: Sequence[Step] = ()
    count: int = 0


@dataclass(frozen=True)
class Dealing:
    """The arguments of a call of `Game.deal`, and the draws that it made."""

    seats: Sequence[Seat | None] = ()
    last: tuple[Json, Outcome] | None = None
    draws: Sequence[Draw] = ()


@dataclass
class Playthrough:
    """One game that has been played to its end."""

    game: Game
    format: Format
    players: list[str | None]
    stacks: list[int]
    setup: Json
    steps: list[Step]
    views: list[list[Json]]
    """What each of `viewers` was given before each step, and at the end."""
    outcome: Outcome
    dealing: Dealing = field(default_factory=Dealing)
    trail: Trail = field(default_factory=Trail)
    out: dict[int, int] = field(default_factory=dict)
    """Each seat that went out or withdrew, and after how many steps."""
    stride: int = 1
    """The costly checks look at one position in so many."""

    @property
    def names(self) -> list[str]:
        return [player or "" for player in self.players]

    def positions(self) -> Iterator[Position]:
        """Replays the game as a restarted hall would, and yields its position before each step and at the end."""
        self.mark(0)
        position = self.game.start(stored(self.setup))
        yield position
        for count, step in enumerate(self.steps, 1):
            self.mark(count)
            position.apply(step.seat, step.action)
            yield position

    def spot_checks(self) -> Iterator[tuple[int, Position]]:
        """Yields one position in `stride` and the last, each with the number of steps before it."""
        for count, position in enumerate(self.positions()):
            if count % self.stride == 0 or count == len(self.steps):
                yield count, position

    def position(self, count: int) -> Position:
        """A new position, after so many steps."""
        return next(position for done, position in enumerate(self.positions()) if done == count)

    def branch(self, count: int, seat: int, action: str) -> "Playthrough":
        """This game with another action after so many steps. The later steps stay, and may no longer be legal."""
        return replace(self, steps=[*self.steps[:count], Step(seat, action), *self.steps[count + 1 :]], views=[])

    def mark(self, count: int) -> None:
        """Notes that whatever fails next does so after so many steps of this game."""
        self.trail.setup, self.trail.steps, self.trail.count = self.setup, self.steps, count

    def record(self, count: int | None = None, outcome: Outcome = IN_PLAY) -> Record:
        """The finished game as the hall stores it, or else its first steps with this outcome."""
        played = tuple(self.steps[:count]), self.outcome if count is None else outcome
        started = datetime(2026, 1, 1, tzinfo=UTC)
        return Record("t1", 1, "example.org", started, tuple(self.players), self.format, stored(self.setup), *played)

    def dealt_again(self, draws: Sequence[Draw], random: Random) -> Deal | None:
        """The deal that these draws give in the place of this game's own."""
        return self.game.deal(self.format, self.dealing.seats, copy.deepcopy(self.dealing.last), Chance(random, draws))


def viewers(format: Format) -> list[Viewer]:
    return [*range(format.seats), None]


def name_of(viewer: Viewer) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def views(position: Position, format: Format) -> list[Json]:
    return [position.view(viewer) for viewer in viewers(format)]


def playthroughs(game: Game, format: Format, seed: int, trail: Trail) -> Iterator[Playthrough]:
    """Yields games without end, at one new table after another. Raises `Broken` if one cannot be played."""
    random = Random(seed)
    while True:
        for number, manner in enumerate(_MANNERS):
            seats: list[Seat | None] = [Seat(f"player{seat}", format.stack or 0) for seat in range(format.seats)]
            if format.pause is not None and number % 2 and format.seats > 2:
                for seat in random.sample(range(format.seats), random.randint(1, format.seats - 2)):
                    seats[seat] = None
            yield from _sitting(game, format, seats, random, manner, trail)


def _sitting(
    game: Game, format: Format, seats: list[Seat | None], random: Random, manner: Manner, trail: Trail
) -> Iterator[Playthrough]:
    """The games of one table, with seats and stacks carried from each to the next."""
    last = None
    for _ in range(_GAMES_AT_A_MATCH if format.pause is None else _GAMES_AT_A_DEALING_TABLE):
        trail.setup, trail.steps, trail.count = None, (), 0
        chance, options = Chance(random), copy.deepcopy(format.options)
        deal = game.deal(format, tuple(seats), copy.deepcopy(last), chance)
        if format.options != options:
            raise Broken(Rule.DEAL, f"In `deal`, {contrast(options, format.options, 'format.options')}.")
        if deal is None and all(seats) and (last is None or format.pause is None):
            raise Broken(Rule.DEAL, "`deal` returned None, though every seat is taken.")
        if deal is None:
            return
        if not isinstance(deal, Deal):
            raise Broken(Rule.DEAL, f"`deal` returned a {type(deal).__name__}, and not a Deal(setup).")
        require_json(deal.setup, "setup")
        dealing = Dealing(tuple(seats), last, chance.draws)
        if deal.seating:
            if sorted(deal.seating) != list(range(format.seats)):
                raise Broken(Rule.DEAL, f"The seating {deal.seating} does not hold each seat once.")
            seats = [seats[origin] for origin in deal.seating]
        players = [seat.player if seat else None for seat in seats]
        stacks = [seat.stack if seat else 0 for seat in seats]
        played = Playthrough(game, format, players, stacks, stored(deal.setup), [], [], IN_PLAY, dealing, trail)
        _play(played, random, manner)
        yield played
        last = played.setup, played.outcome
        if format.stack is not None and played.outcome.scores:
            left = (int(stack + score) for stack, score in zip(stacks, played.outcome.scores, strict=True))
            seats = [replace(seat, stack=n) if seat and n else None for seat, n in zip(seats, left, strict=True)]


def _play(played: Playthrough, random: Random, manner: Manner) -> None:
    """Fills in a playthrough's steps, views and outcome."""
    played.mark(0)
    setup = stored(played.setup)
    position = played.game.start(setup)
    played.views.append(views(position, played.format))
    out = played.out = dict.fromkeys(position.seats_out, 0)
    while position.outcome is None:
        if len(played.steps) == MOST_ACTIONS:
            raise Broken(Rule.ENDS, f"Random play has not ended it after {MOST_ACTIONS:,} actions.")
        turn = position.turn
        if not isinstance(turn, tuple | list) or not turn or not all(_is_seated(played, seat) for seat in turn):
            raise Broken(Rule.TURN, f"There is no outcome, and `turn` is {turn!r}.")
        aside = _aside(played, position, random)
        leaving = None if aside else _withdrawal(played, position, out, random, manner.timeouts / 2)
        step, earlier = aside or leaving or _action(played, position, random, manner), tuple(position.seats_out)
        played.steps.append(step)
        played.mark(len(played.steps))
        position.apply(step.seat, step.action)
        if aside and (position.turn != turn or position.outcome):
            raise Broken(Rule.ASIDE, f'"{step.action}" has changed the turn from {turn} to {position.turn}.')
        for seat in (*position.seats_out, *([leaving.seat] if leaving else [])):
            out.setdefault(seat, len(played.steps))
        require_out(played, position, earlier, out)
        played.views.append(views(position, played.format))
    if setup != played.setup:
        raise Broken(Rule.REPLAY, f"Play has changed the setup: {contrast(played.setup, setup, 'setup')}.")
    if position.turn:
        raise Broken(Rule.TURN, f"The game is over, and `turn` is {position.turn!r}.")
    require_outcome(played, position.outcome)
    _require_ranking(position.outcome.ranking, out)
    played.outcome = position.outcome


def _is_seated(played: Playthrough, seat: object) -> bool:
    return isinstance(seat, int) and 0 <= seat < played.format.seats and played.players[seat] is not None


def _aside(played: Playthrough, position: Position, random: Random) -> Step | None:
    if position.aside_words and random.random() < _ASIDE_CHANCE:
        seat = random.choice([seat for seat, player in enumerate(played.players) if player])
        with suppress(Refusal):
            if action := position.aside(seat, random.choice(position.aside_words)):
                return Step(seat, action)
    return None


def _withdrawal(
    played: Playthrough, position: Position, out: Collection[int], random: Random, chance: float
) -> Step | None:
    still_in = [seat for seat in range(played.format.seats) if seat not in out]
    if played.format.pause is None and len(still_in) > 2 and random.random() < chance:
        seat = random.choice(still_in)
        if action := position.withdrawal(seat):
            return Step(seat, action)
    return None


def _action(played: Playthrough, position: Position, random: Random, manner: Manner) -> Step:
    seat = random.choice(position.turn)
    if random.random() < manner.timeouts:
        return Step(seat, position.timeout(seat))
    legal = legal_actions(played.game, played.views[-1][seat], seat)
    words = legal[1] if len(legal) > 1 and random.random() < manner.habit else random.choice(legal)
    return Step(seat, read_legal(position, seat, words))


def legal_actions(game: Game, view: Json, seat: int) -> Sequence[str]:
    """The actions of a seat whose turn it is. Raises `Broken` if it has none."""
    if type(game).legal is Game.legal and "legal" not in view:
        raise Broken(Rule.LEGAL, f'The view of seat {seat} has no key "legal", and `Game.legal` is not overridden.')
    legal = game.legal(view)
    if not legal or not all(isinstance(words, str) for words in legal):
        raise Broken(Rule.LEGAL, f"It is the turn of seat {seat}, and its legal actions are {legal!r}.")
    return list(legal)


def read_legal(position: Position, seat: int, words: str, *, typed: bool = False) -> str:
    """The action for words that the game has offered. Raises `Broken` if it refuses them."""
    try:
        action: object = position.read(seat, words, typed=typed)
    except Refusal as refusal:
        raise Broken(Rule.LEGAL, f'"{words}" is legal for seat {seat}, but `read` refuses it: {refusal}') from None
    if not isinstance(action, str):
        raise Broken(Rule.LEGAL, f'`read` returns {action!r} for "{words}", and not a string.')
    return action


def require_out(played: Playthrough, position: Position, earlier: tuple[int, ...], out: Collection[int]) -> None:
    """Raises `Broken` unless `seats_out` has only grown from `earlier`, and none of `out` is to act."""
    now = tuple(position.seats_out)
    if now[: len(earlier)] != earlier or len(set(now)) < len(now) or not all(_is_seated(played, seat) for seat in now):
        raise Broken(Rule.DROPPING_OUT, f"`seats_out` goes from {earlier} to {now}.")
    if not position.outcome and (back := [seat for seat in position.turn if seat in out]):
        raise Broken(Rule.DROPPING_OUT, f"Seat {back[0]} is out, and `turn` is {position.turn}.")


def _require_ranking(ranking: Sequence[int], out: Mapping[int, int]) -> None:
    for seat, other in permutations(range(len(ranking)), 2):
        if seat in out and out[seat] < out.get(other, MOST_ACTIONS + 1) and ranking[seat] < ranking[other]:
            raise Broken(Rule.PLACES, f"Seat {other} outlasted seat {seat}, but the places are {ranking}.")


def require_outcome(played: Playthrough, outcome: Outcome) -> None:
    """Raises `Broken` unless the hall could settle a game by this outcome."""
    if not isinstance(outcome, Outcome):
        raise Broken(Rule.OUTCOME, f"The outcome is {outcome!r:.100}, and not an Outcome(scores, reason).")
    scores, reason = outcome.scores, outcome.reason
    if not reason or getattr(reason, "parameters", None) or getattr(reason, "message", reason) != reason:
        raise Broken(Rule.OUTCOME, f"The reason {reason!r} is empty, or is a Text with parameters.")
    if not scores:  # The game is void.
        return
    if len(scores) != played.format.seats:
        raise Broken(Rule.OUTCOME, f"The scores are {scores}, at a table of {played.format.seats} seats.")
    if places := tuple(outcome.places):
        counted = tuple(1 + sum(other < place for other in places) for place in places)
        pairs = permutations(zip(scores, places, strict=False), 2)
        if len(places) != len(scores) or places != counted or any(a > b and p >= q for (a, p), (b, q) in pairs):
            raise Broken(Rule.PLACES, f"The places are {places}, and the scores {scores}.")
    if played.format.stack is None:
        if not set(scores) <= {0, 0.5, 1}:
            raise Broken(Rule.OUTCOME, f"The scores are {scores}, at a table without chips.")
    elif sum(scores) or any(score % 1 or score < -stack for stack, score in zip(played.stacks, scores, strict=True)):
        raise Broken(Rule.OUTCOME, f"The scores are {scores}, and the stacks were {played.stacks}.")
