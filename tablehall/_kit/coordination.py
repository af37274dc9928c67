"""What bots know of each other. Each worker counts its own, and the swarm answers all the counts with orders."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tablehall._kit.results import Tally
from tablehall._kit.stack import Event, Stack

# A server reads from each connection in turn, and a component has only one. So a throng of clients that all arrive at
# once starves the hall, until rooms gives up on the joins that wait for the arbiter.
ARRIVALS_AT_ONCE = 50


@dataclass(frozen=True, slots=True)
class Census:
    running: int
    """Includes those that have yet to start."""
    online: int
    meeting: int
    lonely: list[tuple[str, str]]
    """For each bot that has long been without an opponent: its game, and where it waits."""
    tally: Tally
    """Since the last census."""


@dataclass(frozen=True, slots=True)
class Orders:
    met: bool = False
    hopeless: frozenset[str] = frozenset()
    """The games for which all who wait do so in one place, so that the hall has nobody to pair them with."""
    idle: bool = False
    """Every bot waits for another."""
    stop: bool = False


def decide(counts: Sequence[Census], *, stop: bool = False) -> Orders:
    running, meeting = sum(count.running for count in counts), sum(count.meeting for count in counts)
    lonely, places = [one for count in counts for one in count.lonely], defaultdict(set)
    for game, place in lonely:
        places[game].add(place)
    hopeless = frozenset(game for game, where in places.items() if len(where) == 1)
    return Orders(0 < meeting == running, hopeless, running == meeting + len(lonely), stop)


@dataclass
class Crowd:
    """The bots of one worker."""

    running: int
    online: set[Stack] = field(default_factory=set)
    meeting: set[Stack] = field(default_factory=set)
    lonely: dict[Stack, tuple[str, str]] = field(default_factory=dict)
    hopeless: frozenset[str] = frozenset()
    tally: Tally = field(default_factory=Tally)
    door: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ARRIVALS_AT_ONCE))
    """Held while logging in."""
    hallway: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ARRIVALS_AT_ONCE))
    """Held while joining a room, or seeking a first table."""

    def obey(self, orders: Orders) -> Census:
        self.hopeless = orders.hopeless
        while orders.met and self.meeting:
            self.meeting.pop().post(Event("met"))
        for stack, (game, _) in list(self.lonely.items()) if orders.idle else ():
            if game in orders.hopeless:
                stack.post(Event("alone"))
        tally, self.tally = self.tally, Tally()
        return Census(self.running, len(self.online), len(self.meeting), list(self.lonely.values()), tally)
