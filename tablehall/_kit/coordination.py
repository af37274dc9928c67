"""How the bots of a swarm wait for each other across processes.

In each round every worker sends the coordinator a `WorkerStatus`. From all of them the coordinator decides the next
`Orders`, which release the bots at the barrier (the step "I wait for the other bots") and stop bots that can never get
an opponent.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tablehall._kit.results import Results
from tablehall._kit.slots import LastAnswer, Slots
from tablehall._kit.stack import Event, Stack


def no_opponent(game: str) -> Event:
    """The event that stops the script of a bot which cannot be paired."""
    return Event("alone", f'No other bot was left to play "{game}". Run more with --bots.')


@dataclass(frozen=True, slots=True)
class WorkerStatus:
    """What one worker tells the coordinator in each round."""

    running: int
    """How many of its bots have not ended, including those that have yet to start."""
    online: int
    at_barrier: int
    unpaired: list[tuple[str, str]]
    """For each bot that has long been without an opponent: its game, and its table, or its own name if it seeks."""
    results: Results
    """What its bots have done since the last status."""
    seated: int = 0
    has_paced: bool = False
    """Whether it has started its bots' play more slowly, because the hall was slow."""


@dataclass(frozen=True, slots=True)
class Orders:
    """What the coordinator tells every worker in each round."""

    release_barrier: bool = False
    unpairable: frozenset[str] = frozenset()
    """The games for which only one seeker or one table waits, so that the hall has no pairing to make."""
    all_waiting: bool = False
    """Every bot is at the barrier or unpaired, so no further opponent can turn up."""
    stop: bool = False


def decide(statuses: Sequence[WorkerStatus], *, stop: bool = False) -> Orders:
    """The orders for the next round, given the status of every worker."""
    running, at_barrier = sum(status.running for status in statuses), sum(status.at_barrier for status in statuses)
    unpaired, places = [one for status in statuses for one in status.unpaired], defaultdict(set)
    for game, place in unpaired:
        places[game].add(place)
    unpairable = frozenset(game for game, where in places.items() if len(where) == 1)
    return Orders(0 < at_barrier == running, unpairable, running == at_barrier + len(unpaired), stop)


@dataclass
class WorkerBots:
    """What the bots of one worker share: who waits for what, their results, and the slots for coming and going."""

    running: int
    online: set[Stack] = field(default_factory=set)
    seated: set[Stack] = field(default_factory=set)
    at_barrier: set[Stack] = field(default_factory=set)
    unpaired: dict[Stack, tuple[str, str]] = field(default_factory=dict)
    unpairable: frozenset[str] = frozenset()
    results: Results = field(default_factory=Results)
    last_answer: LastAnswer = field(default_factory=LastAnswer)

    def __post_init__(self) -> None:
        self.logins = Slots(self.last_answer)
        """A bot holds a slot while it logs in."""
        self.joins = Slots(self.last_answer)
        """A bot holds a slot while it joins a room or seeks its first table."""
        self.departures = Slots(self.last_answer)
        """A bot holds a slot while it leaves its table after a timed period of play."""

    def follow_orders(self, orders: Orders) -> WorkerStatus:
        """Releases or stops the bots that the orders concern, and returns the worker's status."""
        self.unpairable = orders.unpairable
        while orders.release_barrier and self.at_barrier:
            self.at_barrier.pop().post(Event("met"))
        for stack, (game, _) in list(self.unpaired.items()) if orders.all_waiting else ():
            if game in orders.unpairable:
                stack.post(no_opponent(game))
        results, self.results = self.results, Results()
        counts, unpaired = (self.running, len(self.online), len(self.at_barrier)), list(self.unpaired.values())
        return WorkerStatus(*counts, unpaired, results, len(self.seated), self.joins.has_held_back)
