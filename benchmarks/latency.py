"""The time from sending a move to the opponent's update, in a busy hall and through a bare relay.

Run it from the project's root: python -m benchmarks.latency
"""

import asyncio
import itertools
import statistics
import time
from random import Random
from typing import Annotated

import typer

from benchmarks.rig.chess_games import random_games
from benchmarks.rig.crowd import Board
from benchmarks.rig.hall import PROSODY, RELAY, SERVICES, LocalHall, running
from benchmarks.rig.report import Target, cost, judge, shares

TIMES_THE_RELAY = 5
WARM_UP_SECONDS = 8
DIFFERENT_GAMES = 200
MOST_PLIES = 200


def timetable(rate: int, seconds: int) -> list[float]:
    """When each move is due: at random moments, as from many players who do not know of each other."""
    random = Random(0)
    return sorted(random.uniform(-WARM_UP_SECONDS, seconds) for _ in range(rate * (WARM_UP_SECONDS + seconds)))


async def play(board: Board, moves: list[str], moments: list[float], start: float) -> list[float]:
    """Makes each move at its moment, and returns the latencies of those after the warm-up.

    Each game runs by itself, so a slow answer holds back no other game's move.
    """
    waits = []
    for move, moment in zip(moves, moments, strict=False):
        await asyncio.sleep(start + moment - time.monotonic())
        wait = await board.move(move)
        if moment >= 0:
            waits.append(wait)
    return waits


async def measure(name: str, hall: LocalHall, count: int, moments: list[float]) -> float:
    """Prints the figures, and returns the median."""
    games = itertools.cycle(random_games(min(count, DIFFERENT_GAMES), len(moments) // count + 1))
    boards = await hall.boards(count)
    start = time.monotonic() + WARM_UP_SECONDS
    playing = asyncio.gather(*(play(board, next(games), moments[n::count], start) for n, board in enumerate(boards)))
    await asyncio.sleep(start - time.monotonic())
    before = hall.seconds()
    waits = [1000 * wait for game in await playing for wait in game]
    rate, spent = len(waits) / (time.monotonic() - start), cost(before, hall.seconds(), len(waits))
    p50, p90, p99 = (statistics.quantiles(waits, n=100, method="inclusive")[percent - 1] for percent in (50, 90, 99))
    print(f"{name:>5}: median {p50:.2f} ms, p90 {p90:.2f} ms, p99 {p99:.2f} ms, longest {max(waits):.0f} ms")
    print(f"       {rate:.0f} moves a second; Prosody holds {hall.resident_bytes()[PROSODY] >> 20} MB")
    print(f"       {shares(spent)}", flush=True)
    return p50


async def run(games: int, moments: list[float], lua: list[str]) -> list[Target]:
    medians = {}
    for name, parts in {"hall": SERVICES, "relay": (RELAY,)}.items():
        async with running(*parts, lua=lua) as hall:
            medians[name] = await measure(name, hall, games, moments)
    return [Target("times the relay's median", medians["hall"] / medians["relay"], TIMES_THE_RELAY)]


def main(
    games: Annotated[int, typer.Option(min=1)] = 2000,
    rate: Annotated[int, typer.Option(min=10, help="Moves a second, over all games.")] = 500,
    seconds: Annotated[int, typer.Option(min=1)] = 60,
    lua: Annotated[list[str] | None, typer.Option(help="A line that overrides a setting of Prosody's.")] = None,
) -> None:
    moments = timetable(rate, seconds)
    if len(moments) > MOST_PLIES * games:
        raise typer.BadParameter(f"Each game would last over {MOST_PLIES} plies. Ask for more --games.")
    judge(run(games, moments, lua or []))


if __name__ == "__main__":
    typer.run(main)
