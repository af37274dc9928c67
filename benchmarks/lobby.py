"""What a game costs the lobby of a cluster, in processor time and in statements: two shards and PostgreSQL.

Run it from the project's root: python -m benchmarks.lobby
Players type in their chat with `play@`. A new game is counted from the first seek or the challenge to both players'
first boards, and again for its end, by a draw that is agreed at the table. What the lobby does when it is idle
is taken off.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.rig import attached
from benchmarks.rig.crowd import PLAY_JID, TIMEOUT_SECONDS, Person, many
from benchmarks.rig.hall import COMPONENTS, LocalHall
from benchmarks.rig.report import Target, judge
from tests.lab.postgres import cluster
from tests.lab.prosody import Prosody

SHARDS = 2
TERMS = "chess 60+0 rated"
MOVES = ("e4", "e5", "Nf3", "Nc6")
IDLE_SECONDS = 5
NEW_GAME_MILLISECONDS = 2
_ids = count()


class Meter:
    """Counts the lobby's work. PostgreSQL logs each statement with the name of the process that has sent it."""

    def __init__(self, hall: LocalHall, log: Path) -> None:
        self._lobby, self._log = hall.process("arbiter"), log.open()
        self._ports = "|".join(str(one.laddr.port) for one in self._lobby.net_connections())
        self._idle = Counter[str]()

    def _read(self) -> Counter[str]:
        """The lobby's processor time so far, and the statements that it has sent since the last reading."""
        sent = re.findall(rf"(?m)^[\d.]+\((?:{self._ports})\) LOG:  (?:statement|execute \S+): (.*)", self._log.read())
        threads = Path(f"/proc/{self._lobby.pid}/task").glob("*/schedstat")
        nanoseconds = sum(int(thread.read_text().split()[0]) for thread in threads)
        reads = sum(one.startswith("SELECT") and "pg_advisory" not in one for one in sent)
        return Counter(ms=nanoseconds / 1e6, statements=len(sent), reads=reads)

    @asynccontextmanager
    async def counting(self, total: Counter[str]) -> AsyncIterator[None]:
        """Adds to the total what the lobby does during the block, beyond what it would do if it were idle."""
        began, before = time.monotonic(), self._read()["ms"]
        yield
        await asyncio.sleep(0.05)  # The lobby may hear of a game's end after its players.
        total.update(self._read())
        total.subtract(ms=before)
        total.subtract({name: rate * (time.monotonic() - began) for name, rate in self._idle.items()})

    async def measure_idling(self) -> None:
        async with self.counting(total := Counter[str]()):
            await asyncio.sleep(IDLE_SECONDS)
        self._idle = Counter({name: figure / IDLE_SECONDS for name, figure in total.items()})
        report("a second of idling", self._idle, 1)


def report(what: str, total: Counter[str], times: int) -> float:
    """Prints the lobby's costs for one of so many, and returns its milliseconds."""
    ms, statements, reads = (round(total[name] / times, 2) + 0.0 for name in ("ms", "statements", "reads"))
    print(f"{what}: {ms:.2f} ms, and {statements:.1f} statements, of which {reads:.1f} read", flush=True)
    return ms


def type_in_chat(person: Person, words: str) -> None:
    person.stream.send(f"<message to='{PLAY_JID}' type='chat' id='m{next(_ids)}'><body>{words}</body></message>")


async def seek(one: Person, other: Person) -> None:
    type_in_chat(one, f"seek {TERMS}")
    await _has_been_heard(one)
    type_in_chat(other, f"seek {TERMS}")


async def challenge(one: Person, other: Person) -> None:
    type_in_chat(one, f"challenge {other.account} {TERMS}")
    await _has_been_heard(one)
    type_in_chat(other, "accept")


async def _has_been_heard(person: Person) -> None:
    """Waits for the next message that a person is sent."""
    heard, receive = asyncio.Event(), person.stream.receive
    person.stream.receive = lambda stanza: (receive(stanza), heard.set())
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await heard.wait()
    person.stream.receive = receive


async def start_games(people: Sequence[Person], ask: Callable[[Person, Person], Awaitable[None]]) -> list[list[Person]]:
    """Has everyone ask for a game at once, and returns the players of each game, with White first."""
    for person in people:
        person.seq = -1
    await asyncio.gather(*map(ask, people[::2], people[1::2]))
    await asyncio.gather(*(person.sees(0) for person in people))
    seated = sorted(people, key=lambda person: (person.state["table"], person.state["seat"]))
    return [seated[at : at + 2] for at in range(0, len(seated), 2)]


async def play(pair: list[Person]) -> None:
    for ply, move in enumerate(MOVES):
        seq = pair[0].seq + 1
        type_in_chat(pair[ply % 2], move)
        await asyncio.gather(*(person.sees(seq) for person in pair))


async def end(pair: list[Person]) -> None:
    """Ends a game by a draw, so that the ratings stay level and no seek has to wait.

    The players write to their table, since the lobby has no more to do for a mate or a flag.
    """
    for person in pair:
        seq = person.seq + 1
        await person.act("draw")
        await asyncio.gather(*(one.sees(seq) for one in pair))


async def measure(
    meter: Meter, people: Sequence[Person], ask: Callable[[Person, Person], Awaitable[None]], rounds: int
) -> float:
    """Plays so many rounds of games at once, and returns the milliseconds for a new game."""
    new, moves, games = Counter[str](), Counter[str](), rounds * len(people) // 2
    for _ in range(rounds):
        async with meter.counting(new):
            pairs = await start_games(people, ask)
        async with meter.counting(moves):
            await asyncio.gather(*map(play, pairs))
        async with meter.counting(new):
            await asyncio.gather(*map(end, pairs))
    milliseconds = report(f"a new game by {ask.__name__}, {len(people) // 2} at once", new, games)
    report("  a typed move", moves, games * len(MOVES))
    return milliseconds


async def run(games: int, rounds: int) -> list[Target]:
    parts, names = (*COMPONENTS, *attached.shard_parts(SHARDS)), (f"player{number}" for number in count())
    with (
        cluster(durable=True, log_line_prefix="'%r '") as postgres,
        postgres.database(log_statement="all") as url,
    ):
        async with attached.running(Prosody, *parts, database=url, shards=SHARDS) as hall:
            people = await many(2 * games, lambda: hall.person(next(names)))
            pairs = await start_games(people, seek)  # So that all have been here before, and have played.
            for step in play, end:
                await asyncio.gather(*map(step, pairs))
            await (meter := Meter(hall, postgres.log)).measure_idling()
            targets = []
            for ask in seek, challenge:
                milliseconds = await measure(meter, people, ask, rounds)
                targets.append(Target(f"ms for a new game by {ask.__name__}", milliseconds, NEW_GAME_MILLISECONDS))
                await measure(meter, people[:2], ask, 5 * rounds)
    return targets


def main(
    games: Annotated[int, typer.Option(min=1, help="How many start at once.")] = 50,
    rounds: Annotated[int, typer.Option(min=1)] = 8,
) -> None:
    judge(run(games, rounds))


if __name__ == "__main__":
    typer.run(main)
