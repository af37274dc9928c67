"""Seeded random playthroughs of every installed game."""

import json
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from random import Random

from tablehall import Format, Game, Json, Outcome, Record, Seat, Step, game_names, load_game

FURTHER_OPTIONS = {
    "poker": ["limit", "omaha", "omaha8", "stud", "stud8 8max", "razz", "single-draw", "triple-draw", "10max", "sng"]
}
TIME_CONTROL = re.compile(r"[\d.]+\+[\d.]+")
STYLES = ("pieces", "letters", "words")
SEEDS = 6
GAMES_AT_A_DEALING_TABLE = 4
TIMEOUT_CHANCES = (0, 0.02, 0.2)
MOST_STEPS = 20_000


def tables():
    for name in game_names():
        example = [word for word in load_game(name).example.split()[1:] if not TIME_CONTROL.fullmatch(word)]
        for options in dict.fromkeys(["", " ".join(example), *FURTHER_OPTIONS.get(name, [])]):
            yield f"{name} {options}".strip()


@dataclass
class Playthrough:
    game: Game
    format: Format
    names: list[str]
    stacks: list[int]
    setup: Json
    steps: list[Step]
    views: list[list[Json]]
    outcome: Outcome

    def positions(self):
        """Replays the game as a restarted hall would, and gives its position before each step and at the end."""
        position = self.game.start(json.loads(json.dumps(self.setup)))
        yield position
        for step in self.steps:
            position.apply(step.seat, step.action)
            yield position

    def record(self):
        started, steps = datetime(2026, 1, 1, tzinfo=UTC), tuple(self.steps)
        return Record("t1", 1, "example.org", started, tuple(self.names), self.format, self.setup, steps, self.outcome)


def viewers(format):
    return [*range(format.seats), None]


def views(position, format):
    return [position.view(viewer) for viewer in viewers(format)]


def play(game, format, seats, setup, random, timeout_chance):
    position, steps = game.start(setup), []
    seen = [views(position, format)]
    while position.outcome is None:
        assert len(steps) < MOST_STEPS, "the game does not end"
        seat = random.choice(position.turn)
        if random.random() < timeout_chance:
            action = position.timeout(seat)
        else:
            action = position.read(seat, random.choice(game.legal(position.view(seat))))
        position.apply(seat, action)
        steps.append(Step(seat, action))
        seen.append(views(position, format))
    names, stacks = [seat and seat.player for seat in seats], [seat.stack if seat else 0 for seat in seats]
    return Playthrough(game, format, names, stacks, setup, steps, seen, position.outcome)


def play_table(game, format, seed):
    """The games of one table, with seats and stacks carried from each to the next."""
    random, last = Random(seed), None
    seats = [Seat(f"player{number}", format.stack or 0) for number in range(format.seats)]
    if format.pause is not None:
        for number in random.sample(range(format.seats), random.randrange(format.seats - 1)):
            seats[number] = None
    for _ in range(1 if format.pause is None else GAMES_AT_A_DEALING_TABLE):
        if (deal := game.deal(format, seats, last, random)) is None:
            assert last, "nothing was dealt to a ready table"
            return
        if deal.seating:
            seats = [seats[origin] for origin in deal.seating]
        played = play(game, format, seats, deal.setup, random, TIMEOUT_CHANCES[seed % len(TIMEOUT_CHANCES)])
        yield played
        last = deal.setup, played.outcome
        if format.stack is not None:
            stacks = map(sum, zip(played.stacks, played.outcome.scores, strict=True))
            seats = [replace(seat, stack=int(s)) if s else None for seat, s in zip(seats, stacks, strict=True)]


@cache
def play_all(table):
    name, *words = table.split()
    game = load_game(name)
    unsized = [] if name == "dice" else [word for word in words if not word.endswith("max")]
    formats = game.configure(words), game.configure(unsized, seats=2)
    return [played for seed in range(SEEDS) for played in play_table(game, formats[seed % 2], seed)]
