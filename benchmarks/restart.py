"""What open correspondence games add to a restart of the arbiter: its time, processor time and memory.

Run it from the project's root: python -m benchmarks.restart
"""

import statistics
import sys
import time
from contextlib import closing
from typing import Annotated, NamedTuple

import typer

from arbiter.service import Arbiter
from benchmarks.rig.chess_games import random_games
from benchmarks.rig.copies import multiply
from benchmarks.rig.crowd import Board, Person
from benchmarks.rig.hall import COMPONENTS, LocalHall, running
from benchmarks.rig.report import Target, judge
from components.runtime.config.settings import load
from components.runtime.db.database import Database
from tablehall.wire.protocol import NS, PING

MOST_SECONDS = 2
TIMES_THE_MEMORY = 1.5
GAMES_A_PAIR = 4


class Start(NamedTuple):
    seconds: float
    """From starting the process until it acknowledges a move."""
    processor_seconds: float
    megabytes: float


class Sample:
    """A hall with so many idle games, all copies of one that is really played and goes on after each restart."""

    def __init__(self, hall: LocalHall, games: int, moves: list[str]) -> None:
        self.hall, self.games, self._moves, self._ply = hall, games, moves, 0
        self.starts: list[Start] = []

    async def fill(self, plies: int) -> None:
        players = [await self.hall.person("ana"), await self.hall.person("ben")]
        board = await Board(*players).start("chess 3 days rated")
        for move in self._moves[:plies]:
            await board.move(move)
        self._ply, self._table = plies, players[0].state
        await self._leave_idle(*players)
        if self.games > 1:
            self.hall.kill("login", "rooms")
            accounts = [player.account for player in players]
            multiply(self.hall.database, self._table["table"], accounts, self.games, GAMES_A_PAIR, regulars=False)
            await self.hall.start("login", "rooms")

    async def restart(self) -> None:
        """Starts the arbiter beside the running rest of the hall, and makes the next move of the original game."""
        mover, began = await self.hall.person(("ana", "ben")[self._ply % 2]), time.perf_counter()
        await self.hall.start("arbiter")
        await mover.stream.ask(self._table["jid"], f"<act xmlns='{NS}'>{self._moves[self._ply]}</act>")
        seconds, used = time.perf_counter() - began, self.hall.seconds()["arbiter"]
        self.starts.append(Start(seconds, used, self.hall.resident_bytes()["arbiter"] / 2**20))
        self._ply += 1
        if self.games > 1 and not (await mover.command("tables"))["more"]:
            sys.exit('"tables" lists too few, so the copies are not what the hall reads.')
        await self._leave_idle(mover)

    async def _leave_idle(self, *online: Person) -> None:
        """Stops the arbiter as it would be after a quiet spell, which one in this process skips."""
        for player in online:
            await player.log_out()
            await player.stream.ask(self._table["jid"], f"<ping xmlns='{PING}'/>", "get")  # The arbiter has heard.
        await self.hall.stop("arbiter")
        with closing(Database(f"sqlite:///{self.hall.database}")) as database:
            arbiter = Arbiter(load(self.hall.settings), database, send=lambda _: None)
            await arbiter.hall.lifecycle.open()
            arbiter.on_connection(True)
            for _ in range(2):
                await arbiter.hall.idle_tables.sweep()
            if (idle := len(arbiter.hall.tables.idle)) != len(arbiter.hall.tables.open):
                sys.exit(f"Only {idle:,} tables have become idle.")
            await arbiter.stop()

    @property
    def median(self) -> Start:
        return Start(*map(statistics.median, zip(*self.starts, strict=True)))


async def run(games: int, plies: int, starts: int) -> list[Target]:
    [moves] = random_games(1, plies + starts)
    async with running(*COMPONENTS) as one, running(*COMPONENTS) as other:
        small, large = samples = Sample(one, 1, moves), Sample(other, games, moves)
        for sample in samples:
            await sample.fill(plies)
        for sample in samples * starts:
            await sample.restart()
    for sample in samples:
        seconds, used, megabytes = sample.median
        print(f"{sample.games:>6,} open: a move after {seconds:.2f} s, {used:.2f} s of CPU, {megabytes:.0f} MB")
    return [
        Target(f"seconds until a move is acknowledged, with {games:,} games", large.median.seconds, MOST_SECONDS),
        Target("memory, times that with one game", large.median.megabytes / small.median.megabytes, TIMES_THE_MEMORY),
    ]


def main(
    games: Annotated[int, typer.Option(min=100)] = 5000,
    plies: Annotated[int, typer.Option(min=2, max=150, help="How far each game has come.")] = 40,
    starts: Annotated[int, typer.Option(min=1, max=20)] = 5,
) -> None:
    judge(run(games, plies, starts))


if __name__ == "__main__":
    typer.run(main)
