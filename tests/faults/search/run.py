"""One search: play begins, faults come in bursts, everyone goes home, and the audit reads the database."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from tests.faults.search import faults
from tests.faults.search.audit import audit
from tests.faults.search.client import SETBACKS
from tests.faults.search.crowd import gather_crowd
from tests.faults.search.rig import rigged
from tests.faults.search.stored import read_stored
from tests.faults.search.witness import Witness
from tests.lab.person import HALL

RECOVERY_SECONDS = 180  # Only a hall that is stuck takes this long.
CALM_SECONDS = 0, 0, 2, 9  # Timers rest for 5 s after an outage, so only a long calm sees a new hand dealt.


@dataclass
class Search:
    witness: Witness = field(default_factory=Witness)
    struck: Counter = field(default_factory=Counter)
    stored: object = None
    findings: list = field(default_factory=list)


async def search(folder, *, count, seed, server, shards, on_postgres, say=print):
    """The seed fixes the faults and each player's dice. It cannot fix the deals, or what a fault interrupts."""
    found = Search()
    async with rigged(folder, server, shards, on_postgres) as rig:
        circles = await gather_crowd(rig, found.witness, seed)
        players = [player for circle in circles for player in circle.players]
        try:
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(player.play()) for player in players]
                hosting = [group.create_task(circle.keep_going()) for circle in circles]
                await _until(lambda: _is_in_full_swing(circles, found.witness))
                await _strike(rig, found, players[0].client, count, random.Random(seed), say)
                for circle in circles:
                    circle.go_home()
                await _until(lambda: all(task.done() for task in hosting))
                for task in playing:
                    task.cancel()
        except* TimeoutError:
            waiting = {player.jid: [*player.client.tables] for player in players if player.client.tables}
            found.findings.append(f"play is stuck after {found.struck.total()} faults, at the tables {waiting}")
        finally:
            for player in players:
                player.client.vanish()
        found.stored = read_stored(rig)
        found.findings += [f"{part}.log has a traceback" for part in rig.tracebacks()]
    found.findings += audit(found.witness, found.stored)
    return found


def _is_in_full_swing(circles, witness):
    has_read_a_hand = any(is_encrypted for *_, is_encrypted in witness.told_cards)
    return has_read_a_hand and all(any(player.actions for player in circle.players) for circle in circles)


async def _strike(rig, found, client, count, chance, say):
    while (left := count - found.struck.total()) > 0:
        burst = faults.draw(rig, chance, left)
        async with asyncio.TaskGroup() as group:
            for fault in burst:
                group.create_task(faults.inflict(rig, found.witness, fault))
        found.struck.update(fault.kind for fault in burst)
        say(f"{found.struck.total()}: {', '.join(f'{fault} {fault.seconds} s' for fault in burst)}")
        await _recover(rig, found.witness, client, say)
        await asyncio.sleep(chance.choice(CALM_SECONDS))


async def _recover(rig, witness, client, say):
    """Waits until each component answers and play goes on. Like a service manager, it starts what has exited."""

    async def is_back(name):
        for part in rig.exited():
            witness.counts["exits"] += 1
            say(f"{part} has exited: {rig.log(part).strip().splitlines()[-1]}")
            await rig.revive(part)
        with suppress(*SETBACKS):
            return await client.reaches(f"{name}.{HALL}")

    async with asyncio.timeout(RECOVERY_SECONDS):
        for name in rig.components:
            while not await is_back(name):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        goal = witness.counts["acknowledged actions"] + 3
        while witness.counts["acknowledged actions"] < goal or rig.exited():
            await is_back("arbiter")
            await asyncio.sleep(0.2)


async def _until(is_done):
    async with asyncio.timeout(RECOVERY_SECONDS):
        while not is_done():  # noqa: ASYNC110
            await asyncio.sleep(0.2)
