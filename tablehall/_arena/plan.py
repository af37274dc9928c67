"""What the arena will play: who meets whom, in which seats, on which deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from tablehall._game import Format, Game, Json
from tablehall._plugins import load_agent, load_game
from tablehall._refusal import Refusal

SITTING = 1000
_HANDS = 2000
_GAMES = 20


@dataclass(frozen=True, slots=True)
class Sitting:
    """A run of deals that one set of agent instances plays. They keep their memory until it ends."""

    match: tuple[int, ...]
    """The entrants who meet, as indices into the plan's `agents`."""
    shift: int
    """By how many seats the entrants are rotated. Each run of deals is played once for each shift."""
    deals: range

    @property
    def seating(self) -> tuple[int, ...]:
        """The entrant in each seat."""
        return self.match[self.shift :] + self.match[: self.shift]


@dataclass(frozen=True, slots=True)
class Plan:
    """All that decides an arena run. `name` is the game's, and `agents` names the entrants."""

    name: str
    format: Format
    agents: tuple[str, ...]
    deals: int
    """How many deals each match has."""
    seed: int
    sitting: int = SITTING
    presets: tuple[Json, ...] = ()
    recorded: bool = False

    @property
    def game(self) -> Game:
        return load_game(self.name)

    @property
    def kind(self) -> Literal["solo", "chips", "points"]:
        """How results are measured: one player's own figure, chips won, or points for wins and draws."""
        return "solo" if self.format.seats == 1 else "points" if self.format.stack is None else "chips"

    @property
    def labels(self) -> list[str]:
        """The entrants' names, numbered where an agent has entered twice."""
        return [
            f"{name}#{self.agents[:place].count(name) + 1}" if self.agents.count(name) > 1 else name
            for place, name in enumerate(self.agents)
        ]

    @property
    def matches(self) -> list[tuple[int, ...]]:
        return list(combinations(range(len(self.agents)), self.format.seats))

    def sittings(self) -> Iterator[Sitting]:
        length = 1 if self.format.pause is None else self.sitting
        for match in self.matches:
            for first in range(0, self.deals, length):
                for shift in range(len(match)):
                    yield Sitting(match, shift, range(first, min(first + length, self.deals)))


def make_plan(
    words: str,
    agents: Sequence[str],
    *,
    games: int | None = None,
    seed: int = 0,
    sitting: int = SITTING,
    script: str | None = None,
    recorded: bool = False,
) -> Plan:
    """Plans a run, or raises a `Refusal`, as for an agent that does not load.

    `games` is rounded up, so that every entrant plays every seat equally often.
    """
    name, *options = words.split() or [""]
    game = load_game(name.lower())
    format = _format(game, options, len(agents))
    for agent in agents:
        if not load_agent(game.name, agent).plays_variants and format.options.get("variant") in [*game.variants]:
            raise Refusal("illegal", f'The agent "{agent}" plays no variants. Choose another for {format.title}.')
    presets = () if script is None else tuple(game.presets(format, script))
    if script is not None and not presets:
        raise Refusal("malformed", "The script holds no game. Write one on each line.")
    if games is None:
        games = len(presets) * format.seats or (_GAMES if format.pause is None else _HANDS)
    return Plan(game.name, format, tuple(agents), -(-games // format.seats), seed, sitting, presets, recorded)


def _format(game: Game, words: Sequence[str], entrants: int) -> Format:
    """The format that the words name. It seats two, unless the game is played alone or the words name another size."""
    format = game.configure(words)
    if format.prizes:
        raise Refusal("illegal", "The arena resets the stacks for every deal, so it plays no tournament.")
    if format.seats > 2:
        try:
            format = game.configure(words, seats=2)
        except Refusal:
            if entrants != format.seats:
                raise Refusal("malformed", f"This table seats {format.seats}. Name an agent for each seat.") from None
    if entrants < format.seats:
        raise Refusal("malformed", f"Name at least {format.seats} agents. The same one may play itself.")
    return format
