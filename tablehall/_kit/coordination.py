"""What bots know of each other. Each worker statuses its own, and the swarm answers all the statuses with orders."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tablehall._kit.results import Results
from tablehall._kit.stack import Event, Stack

# A server reads from each connection in turn, and a component has only one. So a throng of clients that all arrive at
# once starves the hall, until rooms gives up on the joins that wait for the arbiter.
ARRIVALS_AT_ONCE = 50


@dataclass(frozen=True, slots=True)
class WorkerStatus:
    running: int
    """Includes those that have yet to start."""
    online: int
    at_barrier: int
    unpaired: list[tuple[str, str]]
    """For each bot that has long been without an opponent: its game, and where it waits."""
    results: Results
    """Since the last status."""


@dataclass(frozen=True, slots=True)
class Orders:
    release_barrier: bool = False
    unpairable: frozenset[str] = frozenset()
    """The games for which all who wait do so in one place, so that the hall has nobody to pair them with."""
    all_waiting: bool = False
    """Every bot waits for another."""
    stop: bool = False


def decide(statuses: Sequence[WorkerStatus], *, stop: bool = False) -> Orders:
    running, at_barrier = sum(status.running for status in statuses), sum(status.at_barrier for status in statuses)
    unpaired, places = [one for status in statuses for one in status.unpaired], defaultdict(set)
    for game, place in unpaired:
        places[game].add(place)
    unpairable = frozenset(game for game, where in places.items() if len(where) == 1)
    return Orders(0 < at_barrier == running, unpairable, running == at_barrier + len(unpaired), stop)


@dataclass
class WorkerBots:
    """The bots of one worker."""

    running: int
    online: set[Stack] = field(default_factory=set)
    at_barrier: set[Stack] = field(default_factory=set)
    unpaired: dict[Stack, tuple[str, str]] = field(default_factory=dict)
    unpairable: frozenset[str] = frozenset()
    results: Results = field(default_factory=Results)
    login_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ARRIVALS_AT_ONCE))
    """Held while logging in."""
    join_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ARRIVALS_AT_ONCE))
    """Held while joining a room, or seeking a first table."""

    def follow_orders(self, orders: Orders) -> WorkerStatus:
        self.unpairable = orders.unpairable
        while orders.release_barrier and self.at_barrier:
            self.at_barrier.pop().post(Event("met"))
        for stack, (game, _) in list(self.unpaired.items()) if orders.all_waiting else ():
            if game in orders.unpairable:
                stack.post(Event("alone"))
        results, self.results = self.results, Results()
        return WorkerStatus(self.running, len(self.online), len(self.at_barrier), list(self.unpaired.values()), results)
