"""How long the tables of a lost shard are out of play: two ejabberd nodes, two shards and PostgreSQL, on loopback.

Run it from the project's root: python -m benchmarks.failover [TABLES]
Every table starts on one shard, which is killed. The other, which then has them all, is paused. A table counts as
playable when its player, on a federated Prosody, has been told the new address and has had a move acknowledged there.
It fails if the last table takes more than 10 seconds.
"""

import asyncio
import gc
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

import psutil
import uvloop

from tablehall import State
from tablehall.wire.protocol import NS, read_state
from tablehall.wire.xml import element
from tests.lab.ejabberd import Ejabberd
from tests.lab.hall import COMPONENTS, Lab, rooms_of, running
from tests.lab.person import FAR, Person
from tests.lab.postgres import cluster
from tests.lab.shards import shard_of
from tests.lab.tables import ply

TABLES = 2000
PAIRS = 500
TARGET_SECONDS = 10
MOVES = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8"
MOVES_BEFORE = 16


class Crowd:
    """Players who each sit at several tables. At each, they make the move that is due as soon as they may."""

    def __init__(self) -> None:
        self.turns: dict[str, tuple[Person, State]] = {}
        self.acknowledged: defaultdict[int, dict[str, float]] = defaultdict(dict)
        self._due: tuple[range, str] = (range(0), "")
        self._tables = 0
        self._sent: set[tuple[str, int]] = set()

    async def seat(self, lab: Lab, tables: int, shard: str) -> None:
        """Opens the tables, and plays `MOVES_BEFORE` plies at each.

        Each game begins as soon as it is open, since the hall calls off a game whose first move is late.
        """

        async def pair(games: int) -> None:
            white, black = await lab.person("white", FAR), await lab.person("black", FAR)
            for person in white, black:
                self._listen(person)
            await black.commands("games")
            for _ in range(games):
                await white.commands(f"challenge {black.bare} chess 180+0 white")
                await black.commands(f"accept {white.bare}")

        self._tables, self._due = tables, (range(MOVES_BEFORE), shard)
        for first in range(0, PAIRS, 25):
            await asyncio.gather(*(pair(len(range(one, tables, PAIRS))) for one in range(first, first + 25)))
        await self.plays(*self._due)

    def _listen(self, person: Person) -> None:
        def heard(stanza: Element) -> None:
            if stanza.get("type") == "result" and " " in stanza.get("id", ""):
                table, number = stanza.get("id", "").split()
                self.acknowledged[int(number)][table] = time.monotonic()
            elif stanza.get("type") != "error" and (state := read_state(stanza)):
                self._note(person, state)
            else:
                person.receive(stanza)

        person._stream._receive = heard

    def _note(self, person: Person, state: State) -> None:
        """Records a state in which it is this person's turn, and sends the move if it is due and has not been sent."""
        if state.my_turn:
            self.turns[state.table] = person, state
            (plies, shard), due = self._due, ply(state)
            if due in plies and shard_of(state) == shard and (state.table, due) not in self._sent:
                self._sent.add((state.table, due))
                act = element("act", MOVES.split()[due], xmlns=NS, seq=state.seq)
                person.send(element("iq", act, type="set", to=state.jid, id=f"{state.table} {due}"))

    async def plays(self, plies: range, shard: str) -> list[float]:
        """Plays these plies at every table, on that shard. Returns the sorted times at which the tables finished."""
        self._due = plies, shard
        for person, state in list(self.turns.values()):
            self._note(person, state)
        done = self.acknowledged[plies[-1]]
        try:
            async with asyncio.timeout(60 + 10 * len(plies)):
                while len(done) < self._tables:  # noqa: ASYNC110 - each time is taken on arrival
                    await asyncio.sleep(0.1)
        except TimeoutError:
            sys.exit(f"Only {len(done)} of {self._tables} tables were played at {shard}.")
        return sorted(done.values())


def spent(lab: Lab, shard: str) -> dict[str, float]:
    """The processor seconds that each process has used so far. PostgreSQL's are left out."""
    pids = {part: lab.pid(part) for part in (shard, rooms_of(shard), "arbiter", *lab.servers)} | {
        "players": os.getpid()
    }
    return {part: sum(psutil.Process(pid).cpu_times()[:2]) for part, pid in pids.items()}


async def measure(lab: Lab, tables: int) -> list[float]:
    """Kills one shard and then pauses the other. Returns, for each, the seconds until the last table was playable."""

    async def report(fault: str, number: int, survivor: str) -> float:
        began, load, before = time.monotonic(), os.getloadavg()[0], spent(lab, survivor)
        seconds = [moment - began for moment in await crowd.plays(range(number, number + 1), survivor)]
        figures = f"first {seconds[0]:.1f} s, median {statistics.median(seconds):.1f} s, last {seconds[-1]:.1f} s"
        print(f"{fault}: {len(seconds)} tables, {figures} (load average {load:.1f} on {os.cpu_count()} cores)")
        used = (f"{part} {now - before[part]:.1f}" for part, now in spent(lab, survivor).items())
        print(f"  Processor seconds: {', '.join(used)}", flush=True)
        return seconds[-1]

    (one, other), crowd = lab.shards, Crowd()
    await lab.stop(other)
    await crowd.seat(lab, tables, one)
    print(f"{tables} games are {MOVES_BEFORE} plies old.", flush=True)
    gc.freeze()

    await lab.start(other)
    lab.kill(one)
    killed = await report("kill -9", MOVES_BEFORE, other)
    await lab.start(one)
    with lab.paused(other):
        paused = await report("pause", MOVES_BEFORE + 1, one)
    lab.send_everyone_home()
    return [killed, paused]


def main(tables: str = str(TABLES)) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        cluster(durable=True) as postgres,
        postgres.database() as url,
        running(Path(folder), *COMPONENTS, database=url, server=Ejabberd, shards=2) as lab,
    ):
        slowest = max(uvloop.run(measure(lab, int(tables))))
        if faults := lab.tracebacks():
            sys.exit("\n".join(faults.values()))
    if slowest > TARGET_SECONDS:
        sys.exit("The target was missed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
