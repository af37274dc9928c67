"""One search: play begins, faults come in bursts, everyone goes home, and the audit reads the database."""

import asyncio
import pickle
import random
import time
from dataclasses import dataclass, field

from tests.faults.search import faults
from tests.faults.search.audit import audit
from tests.faults.search.crowd import gather_crowd
from tests.faults.search.rig import rigged
from tests.faults.search.stored import Stored
from tests.faults.search.witness import Witness
from tests.lab.person import HALL

RECOVERY_SECONDS = 180  # Only a hall that is stuck takes this long.
CALM_SECONDS = 0, 0, 2, 9  # Timers rest for 5 s after an outage, so only a long calm sees a new hand dealt.
NO_DATABASE = "cannot open the database"  # The one reason for which a component may exit: it has just been started.


@dataclass
class Search:
    witness: Witness = field(default_factory=Witness)
    bursts: list = field(default_factory=list)
    """When each began, and its faults."""
    stored: Stored | None = None
    findings: list = field(default_factory=list)

    @property
    def faults(self):
        return [fault for _, burst in self.bursts for fault in burst]


async def search(folder, *, count, seed, server, shards, on_postgres, say=print):
    """The seed fixes the faults and each player's dice. It cannot fix the deals, or what a fault interrupts.

    The folder is left with every log, and with all that the audit reads in `search.pickle`.
    """
    found = Search()
    async with rigged(folder, server, shards, on_postgres) as rig:
        circles, people = await gather_crowd(rig, found.witness, seed)
        try:
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(person.play()) for person in people]
                hosting = [group.create_task(circle.keep_going()) for circle in circles]
                await _until(lambda: _is_in_full_swing(circles, found.witness))
                await _strike(rig, found, people, count, random.Random(seed), say)
                for circle in circles:
                    circle.go_home()
                await _until(lambda: all(task.done() for task in hosting))
                for task in playing:
                    task.cancel()
        except* TimeoutError:
            seats = {one.jid: [state.table for state in one.known_seats] for one in people if one.known_seats}
            found.findings.append(f"play is stuck after {len(found.faults)} faults, at the tables {seats}")
        finally:
            for person in people:
                person.client.vanish()
        found.stored = Stored.read(rig)
        found.findings += [f"{part}.log has a traceback" for part in rig.tracebacks()]
    (folder / "search.pickle").write_bytes(pickle.dumps(found))
    found.findings += audit(found.witness, found.stored)
    return found


def _is_in_full_swing(circles, witness):
    has_read_a_hand = any(told.own and told.is_encrypted for told in witness.tellings)
    return has_read_a_hand and all(any(player.actions for player in circle.players) for circle in circles)


async def _strike(rig, found, people, count, chance, say):
    while (left := count - len(found.faults)) > 0:
        found.witness.counts["idle tables at the start of a burst"] += rig.idle_tables()
        found.bursts.append((time.monotonic(), burst := faults.draw(rig, chance, left)))
        say(f"{time.strftime('%X')} {len(found.faults)}: {', '.join(f'{one} {one.seconds} s' for one in burst)}")
        absences = await asyncio.gather(*(faults.inflict(rig, found.witness, fault, people) for fault in burst))
        async with asyncio.timeout(RECOVERY_SECONDS):
            returns = (faults.await_return(*absent) for some in absences for absent in some)
            await asyncio.gather(_recover(rig, found, people[0].client, say), *returns)
        await asyncio.sleep(chance.choice(CALM_SECONDS))


async def _recover(rig, found, client, say):
    """Waits until each component answers and play goes on. Like a service manager, it starts what has exited."""

    async def restart_exited():
        for part in rig.exited():
            last_words = rig.log(part).strip().rpartition("\n")[2]
            say(sentence := f"{part} has exited: {last_words}")
            if NO_DATABASE not in last_words:
                found.findings.append(sentence)
            await rig.revive(part)
        await asyncio.sleep(0.2)

    for name in rig.components:
        while not await client.is_answered_by(f"{name}.{HALL}"):
            await restart_exited()
    goal = found.witness.counts["acknowledged actions"] + 3
    while found.witness.counts["acknowledged actions"] < goal or rig.exited():
        await restart_exited()


async def _until(is_done):
    async with asyncio.timeout(RECOVERY_SECONDS):
        while not is_done():  # noqa: ASYNC110
            await asyncio.sleep(0.2)
