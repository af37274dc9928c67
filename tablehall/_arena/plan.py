"""What the arena will play: who meets whom, in which seats, on which deals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tablehall._arena.launch import Launch, launch_for
from tablehall._arena.schedule import Match, schedule
from tablehall._game import Format, Game, Json
from tablehall._plugins import load_agent, load_game
from tablehall._refusal import Refusal

SITTING = 1000
MEGABYTES = 2048
_HANDS = 2000
_GAMES = 20


@dataclass(frozen=True, slots=True)
class Sitting:
    """A run of deals that one set of agent instances plays. They keep their memory until it ends."""

    match: Match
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
    launches: tuple[Launch | None, ...]
    """How to start each entrant's process. None for Tablehall's own agents, which need none."""
    deals: int
    """How many deals each match has. A whole sit-and-go is one deal."""
    seed: int
    sitting: int = SITTING
    presets: tuple[Json, ...] = ()
    recorded: bool = False
    time_limit: float | None = None
    memory_limit: int = MEGABYTES
    absent: Mapping[int, str] = field(default_factory=dict)
    """The entrants that could not be started, and so forfeit every game, each with what it did."""

    @property
    def game(self) -> Game:
        return load_game(self.name)

    @property
    def kind(self) -> Literal["solo", "chips", "prizes", "points"]:
        """How results are measured: one player's own figure, chips won, a sit-and-go's prizes, or points."""
        if self.format.seats == 1:
            return "solo"
        return "prizes" if self.format.prizes else "points" if self.format.stack is None else "chips"

    @property
    def fee(self) -> int:
        """What a sit-and-go costs each player, and 0 for any other game."""
        return sum(self.format.prizes) // self.format.seats

    @property
    def is_variant(self) -> bool:
        return self.format.options.get("variant") in [*self.game.variants]

    @property
    def labels(self) -> list[str]:
        """The entrants' names, numbered where an agent has entered twice."""
        return [
            f"{name}#{self.agents[:place].count(name) + 1}" if self.agents.count(name) > 1 else name
            for place, name in enumerate(self.agents)
        ]

    @property
    def matches(self) -> tuple[Match, ...]:
        return schedule(len(self.agents), self.format.seats, self.seed)

    def sittings(self) -> Iterator[Sitting]:
        length = self.sitting if _plays_hands(self.format) else 1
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
    time_limit: float | None = None,
    memory_limit: int = MEGABYTES,
) -> Plan:
    """Plans a run, or raises a `Refusal`, as for a name that stands for no agent. It runs no author's code.

    `games` is rounded up, so that every entrant plays every seat equally often.
    """
    name, *options = words.split() or [""]
    game = load_game(name.lower())
    format = _format(game, options, len(agents))
    launches = tuple(launch_for(game.name, agent) for agent in agents)
    if script is not None and format.prizes:
        raise Refusal("illegal", "A script presets single hands, so a sit-and-go takes none. Leave out --script.")
    presets = () if script is None else tuple(game.presets(format, script))
    if script is not None and not presets:
        raise Refusal("malformed", "The script holds no game. Write one on each line.")
    if games is None:
        games = len(presets) * format.seats or (_HANDS if _plays_hands(format) else _GAMES)
    plan = Plan(game.name, format, tuple(agents), launches, -(-games // format.seats), seed, sitting, presets, recorded)
    for agent, launch in zip(agents, launches, strict=True):
        if not launch and not load_agent(game.name, agent).plays_variants and plan.is_variant:
            raise Refusal("illegal", f'The agent "{agent}" plays no variants. Choose another for {format.title}.')
    return replace(plan, time_limit=time_limit, memory_limit=memory_limit)


def _plays_hands(format: Format) -> bool:
    """Whether a game is one hand of many at a table, and not a whole game or a whole sit-and-go."""
    return format.pause is not None and not format.prizes


def _format(game: Game, words: Sequence[str], entrants: int) -> Format:
    """The format that the words name. It seats two, unless the game is played alone or the words name another size."""
    format = game.configure(words)
    if format.seats > 2:
        try:
            format = game.configure(words, seats=2)
        except Refusal:
            if entrants < format.seats:
                advice = "Name at least as many agents, or a smaller table."
                raise Refusal("malformed", f"This table seats {format.seats}. {advice}") from None
    if entrants < format.seats:
        raise Refusal("malformed", f"Name at least {format.seats} agents. The same one may play itself.")
    return format
