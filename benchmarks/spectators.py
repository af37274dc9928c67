"""What spectators cost: the processor time of rooms as a share of Prosody's, for one game that a crowd watches.

Run it from the project's root: python -m benchmarks.spectators
What each uses at rest is measured and taken off, since rooms' heartbeat grows with the time that the game takes, and
not with its crowd.
"""

import asyncio
import time
from collections.abc import Awaitable
from typing import Annotated

import typer

from benchmarks.rig.chess_games import random_games
from benchmarks.rig.crowd import Board, Person, many
from benchmarks.rig.hall import COMPONENTS, PROSODY, LocalHall, running
from benchmarks.rig.report import Target, judge

PLIES = 200
REST_SECONDS = 20
PERCENT = 5


async def spent(hall: LocalHall, work: Awaitable[None]) -> tuple[float, float, float]:
    """Awaits `work`. Returns the seconds that passed, and the processor seconds of rooms and of Prosody."""
    began, before = time.monotonic(), hall.seconds()
    await work
    used = hall.seconds() - before
    return time.monotonic() - began, used["rooms"], used[PROSODY]


async def show(board: Board, moves: list[str], crowd: list[Person]) -> None:
    """Plays the moves, and waits for each to reach every spectator before the next."""
    for move in moves:
        await board.move(move)
        for spectator in crowd:
            await spectator.sees(board.white.seq)


async def run(spectators: int) -> list[Target]:
    async with running(*COMPONENTS) as hall:
        (moves,), crowd = random_games(1, PLIES), await many(spectators, hall.person)
        (board,) = await hall.boards(1)
        for number, spectator in enumerate(crowd):
            await spectator.watch(board.white.state["room"], f"spectator{number}")
        played, rooms, prosody = await spent(hall, show(board, moves, crowd))
        rested, *at_rest = await spent(hall, asyncio.sleep(REST_SECONDS))
    print(f"{PLIES} moves before {spectators} spectators took {played:.0f} s.")
    print(f"In all: rooms {rooms:.2f} s, Prosody {prosody:.2f} s, {rooms / prosody:.1%}")
    rooms, prosody = (used - idle * played / rested for used, idle in zip((rooms, prosody), at_rest, strict=True))
    return [Target("rooms' time as % of Prosody's, less their use at rest", 100 * rooms / prosody, PERCENT)]


def main(spectators: Annotated[int, typer.Option(min=1)] = 100) -> None:
    judge(run(spectators))


if __name__ == "__main__":
    typer.run(main)
