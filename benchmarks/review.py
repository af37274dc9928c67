"""What the review of a chess game costs, and how much a full queue of reviews slows the moves of everyone else.

Run it from the project's root: python -m benchmarks.review
"""

import asyncio
import json
import statistics
import sys
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from random import Random
from typing import Annotated

import aiohttp
import psutil
import typer

from benchmarks.rig.bystanders import GAMES, MOVES_A_SECOND, Bystanders
from benchmarks.rig.chess_games import PLIES, long_game, random_games, recorded_games
from benchmarks.rig.hall import REVIEW, SERVICES, LocalHall, running
from benchmarks.rig.old_games import OLD_TABLES, store_old_games
from benchmarks.rig.report import Target, judge

MOST_CPU_SECONDS, TIMES_THE_QUIET = 5, 2
SAMPLE_SECONDS, REFILL_SECONDS = 0.05, 0.5
QUIET_SECONDS, SPARE_SECONDS = 3, 60


def route(table: str) -> str:
    return f"/archive/reviews/{table}/1"


async def is_done(hall: LocalHall, table: str) -> bool:
    """Whether a review that was asked for is stored. Exits if it will not come."""
    progress = json.loads(await hall.get(route(table)))
    if progress["state"] not in ("waiting", "done"):
        sys.exit(f"The review is {progress['state']}: {progress['text']}")
    return progress["state"] == "done"


async def cost_of(hall: LocalHall, moves: list[str]) -> float:
    """Plays a game, asks for its review, and returns the CPU-seconds of the service and of all that it starts.

    Those are sampled, because a process that ends before its parent has waited for it is in nobody's account.
    """
    [board] = await hall.boards(1)
    await board.play(moves)
    table, service = board.white.state["table"], hall.process(REVIEW)
    before, seconds, megabytes = hall.seconds()[REVIEW], {}, 0.0
    await hall.post(route(table))
    while not await is_done(hall, table):
        with suppress(psutil.NoSuchProcess):
            family = service.children(recursive=True)
            seconds |= {child.pid: sum(child.cpu_times()[:2]) for child in family}
            megabytes = max(megabytes, sum(child.memory_info().rss for child in family) / 1e6)
        await asyncio.sleep(SAMPLE_SECONDS)
    total = sum(seconds.values()) + hall.seconds()[REVIEW] - before
    print(f"{len(moves)} plies: {total:.2f} CPU-seconds, and up to {megabytes:.0f} MB beside the service", flush=True)
    return total


async def fill_queue(hall: LocalHall, tables: Iterator[str]) -> None:
    """Asks for reviews until one is refused."""
    try:
        for table in tables:
            await hall.post(route(table))
    except aiohttp.ClientResponseError as refusal:
        if refusal.status != HTTPStatus.TOO_MANY_REQUESTS:
            raise
    else:
        sys.exit("The queue took every stored game, so it was not full.")


async def keep_full(hall: LocalHall, tables: Iterator[str]) -> None:
    while True:
        await asyncio.sleep(REFILL_SECONDS)
        await fill_queue(hall, tables)


async def slowdown(hall: LocalHall, seconds: float) -> float:
    """Others' median move while the queue is full, in times that before it and after the service has stopped."""
    moves, players = long_game(int(seconds + SPARE_SECONDS) * MOVES_A_SECOND // GAMES), Bystanders()
    tables = (f"{number:07d}" for number in range(1, OLD_TABLES + 1))
    boards = await hall.boards(GAMES)
    async with asyncio.TaskGroup() as group:
        games = [group.create_task(players.play(board, moves, Random(n))) for n, board in enumerate(boards)]
        await asyncio.sleep(1)
        before = await players.watch("quiet", hall, QUIET_SECONDS)
        await fill_queue(hall, tables)
        asking = group.create_task(keep_full(hall, tables))
        full = await players.watch("full", hall, seconds)
        asking.cancel()
        has_worked = await is_done(hall, f"{1:07d}")
        await hall.stop(REVIEW)
        await asyncio.sleep(1)
        after = await players.watch("quiet", hall, QUIET_SECONDS)
        for game in games:
            game.cancel()
    if not has_worked:
        print("Not one review was finished meanwhile. Give more --seconds, or use a quieter machine.")
    return statistics.median(full) / statistics.median(before + after) if has_worked else float("nan")


async def run(games: list[list[str]], seconds: float) -> list[Target]:
    async with running() as hall:
        await store_old_games(hall.database, games[0])
        await hall.start(*SERVICES, REVIEW)
        await hall.settle()
        costs = [await cost_of(hall, moves) for moves in games]
        print(f"The median is {statistics.median(costs):.2f} CPU-seconds.")
        return [
            Target(f"CPU-seconds for the dearest game of {PLIES} plies", max(costs), MOST_CPU_SECONDS),
            Target("others' median move, times the quiet one", await slowdown(hall, seconds), TIMES_THE_QUIET),
        ]


def main(
    games: Annotated[int, typer.Option(min=1, help="How many games' cost is measured.")] = 5,
    seconds: Annotated[float, typer.Option(min=1, max=120, help="How long the queue is kept full.")] = 20,
    pgn: Annotated[Path | None, typer.Option(exists=True, help="Review recorded games, and not random ones.")] = None,
) -> None:
    judge(run(recorded_games(games, pgn, PLIES) if pgn else random_games(games), seconds))


if __name__ == "__main__":
    typer.run(main)
