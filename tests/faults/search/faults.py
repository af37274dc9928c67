"""Draws faults by chance, and inflicts them."""

import asyncio
import time
from contextlib import ExitStack
from typing import NamedTuple

from tests.faults.search.client import LOBBY
from tests.faults.search.rig import POSTGRES
from tests.faults.search.witness import Outage
from tests.lab.hall import SECOND_NODE
from tests.lab.person import FAR, HALL

MOST_AT_ONCE = 5
SECONDS = (0.3, 1, 1.5, 2.5, 3.2, 4, 5.5, 8)  # On both sides of the 2, 3 and 5 s after which the hall reacts.
NOTICING_SECONDS = 2
"""The start of an outage may be charged to a clock: a second by the manual, and another on a busy machine."""
HUNG_DATABASE_SECONDS = 7  # A wait of less than 5 s is not given back.
FAILOVER_SECONDS = 3


class Fault(NamedTuple):
    """A process is killed or paused. A link is cut, stalled, or lost without a word to its near end."""

    kind: str
    target: tuple[str, ...]
    delay: float
    seconds: float

    def __str__(self):
        return f"{self.kind} {'/'.join(self.target)}"


def draw(rig, chance, most):
    """Faults that overlap, each with a target of its own. What holds the hall's state is struck most often."""
    vital = [name for name in rig.processes if name.startswith(("arbiter", HALL, POSTGRES))]
    processes, targets = [(name,) for name in (*rig.processes, *vital)], []
    count = min(most, chance.randint(2, MOST_AT_ONCE))
    while len(targets) < count:
        if (target := chance.choice(processes if chance.random() < 0.6 else [*rig.links])) not in targets:
            targets.append(target)
    return [Fault(chance.choice(_kinds(one)), one, chance.random(), chance.choice(SECONDS)) for one in targets]


def _kinds(target):
    if len(target) == 1:
        return "kill", "pause"
    return ("cut", "stall", "lose") if target[1] == HALL else ("cut", "stall")


async def inflict(rig, witness, fault, people):
    """Returns the absences that the fault has begun, each with its player's client."""
    await asyncio.sleep(fault.delay)
    causes = ((one.client, _cause_of_absence(rig, fault, one.client)) for one in people)
    absent = [(client, witness.absent(client.bare, cause)) for client, cause in causes if cause]
    part, relays = fault.target[0], rig.links.get(fault.target, ())
    with ExitStack() as stack:
        if fault.kind == "kill":
            rig.kill(part)
        elif fault.kind == "pause":
            stack.enter_context(rig.paused(part))
        for relay in relays:
            if fault.kind == "lose":
                relay.lose()
            else:
                stack.enter_context(relay.cut() if fault.kind == "cut" else relay.stalled())
        began = time.monotonic()
        await asyncio.sleep(fault.seconds)
        witness.outages += _outages(rig, fault, began, time.monotonic())
    if fault.kind == "kill":
        await rig.revive(part)
    return absent


async def await_return(client, absence):
    """Ends an absence once the hall answers that client."""
    while not await client.is_answered_by(LOBBY):  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    absence.end = time.monotonic()


def _cause_of_absence(rig, fault, client):
    """Why the fault keeps a player from acting although the manual says that their clock runs. None if it does not."""
    part, is_far = fault.target[0], client.node == FAR
    if part == FAR:
        return "the player's own server or its link was down" if is_far else None
    if SECOND_NODE in rig.servers and part in rig.servers and (is_far or client.node == part):
        return "the player's node of ejabberd was down, and the other played on"
    return None


def _outages(rig, fault, began, ended):
    """The part of a fault for which the manual promises that no clock runs."""
    part, start = fault.target[0], began + NOTICING_SECONDS
    is_hung = POSTGRES in fault.target and fault.kind in ("pause", "stall")
    if fault.kind == "lose" or (is_hung and fault.seconds < HUNG_DATABASE_SECONDS):
        return []
    if part == POSTGRES or (part == HALL and SECOND_NODE not in rig.servers):
        return [Outage(None, start, ended)]
    if part in rig.shards:
        return [Outage(part, start, min(ended, began + FAILOVER_SECONDS))]
    return [Outage(part, start, ended)] if part == "arbiter" and not rig.shards else []
