"""Large tournaments on a real hall: a Swiss beside other games, an arena, and a freezeout.

Run it from the project's root: python -m benchmarks.tournaments
"""

import asyncio
import json
import statistics
import time
from random import Random
from typing import Annotated

import typer

from benchmarks.rig.bystanders import GAMES, Bystanders
from benchmarks.rig.chess_games import long_game
from benchmarks.rig.crowd import TERMS, Person, many
from benchmarks.rig.entrants import Entrant
from benchmarks.rig.hall import SERVICES, LocalHall, running
from benchmarks.rig.report import Target, judge

ROUND_SECONDS, TIMES_THE_QUIET, PAIRING_SECONDS = 20, 2, 5
ROUNDS = 3  # The first is the easiest to pair.
QUIET_SECONDS, PLIES = 3, 1900
ARENA_GAMES_A_SECOND = 20
FEE = 100
MOST_SECONDS = 1800


async def enter(hall: LocalHall, words: str, count: int) -> tuple[Person, str, list[Entrant]]:
    """Makes a tournament, and has so many guests join it. Returns its organiser, its id and its entrants."""
    organiser = await hall.person("organiser")
    id = (await organiser.command(f"tournament {words}"))["id"]

    async def join() -> Entrant:
        entrant = Entrant((await hall.person()).stream)
        await entrant.command(f"join {id}")
        return entrant

    entrants = await many(count, join)
    await hall.settle()
    return organiser, id, entrants


async def seated(entrants: list[Entrant]) -> float:
    """Waits until all have a game, and returns when the last got its first state."""
    await asyncio.gather(*(entrant.next_game() for entrant in entrants))
    return max(entrant.seated_at for entrant in entrants)


async def swiss(hall: LocalHall, count: int) -> list[Target]:
    organiser, id, entrants = await enter(hall, f"swiss {ROUNDS} {TERMS} break 0", count)
    others, moves, took, ratios = Bystanders(), long_game(PLIES), [], []
    async with asyncio.TaskGroup() as group:
        boards = await hall.boards(GAMES)
        games = [group.create_task(others.play(board, moves, Random(n))) for n, board in enumerate(boards)]
        last_game: list[Entrant] = []
        for round in range(1, ROUNDS + 1):
            await asyncio.sleep(QUIET_SECONDS)  # The standings of the games that have just ended are worked out first.
            quiet = await others.watch("quiet", hall, QUIET_SECONDS)
            began, since = time.perf_counter(), len(others.waits)
            await (finish(last_game) if last_game else organiser.command(f"start {id}"))
            took.append(await seated(entrants) - began)
            await asyncio.sleep(max(0, 1 - took[-1]))  # A small round is over before the others have moved.
            busy = others.waits[since:]
            ratios.append(statistics.median(busy) / statistics.median(quiet))
            meanwhile = f"median {statistics.median(busy):.2f} ms, longest {max(busy):.0f} ms"
            print(f"  round {round}: {meanwhile}; all tables are open after {took[-1]:.2f} s", flush=True)
            last_table = (await entrants[0].next_game()).table
            last_game = [one for one in entrants if one.table and one.table.table == last_table]
            await finish([one for one in entrants if one not in last_game])
        for game in games:
            game.cancel()
    return [
        Target(f"seconds until all tables of a Swiss round of {count:,} are open", max(took), ROUND_SECONDS),
        Target("other games' median move meanwhile, times the quiet one", max(ratios), TIMES_THE_QUIET),
    ]


async def finish(entrants: list[Entrant]) -> None:
    await asyncio.gather(*(entrant.play_chess(lambda table: 0) for entrant in entrants))


async def arena(hall: LocalHall, count: int) -> list[Target]:
    organiser, id, entrants = await enter(hall, f"arena 60 {TERMS}", count)
    mean_game = count / 2 / ARENA_GAMES_A_SECOND

    async def play(entrant: Entrant) -> None:
        while True:
            await entrant.play_chess(lambda table: Random(f"length {table}").uniform(0.2, 1.8) * mean_game)

    async with asyncio.TaskGroup() as group:
        began = time.perf_counter()
        await organiser.command(f"start {id}")
        print(f"    arena: all have their first game after {await seated(entrants) - began:.2f} s", flush=True)
        playing = [group.create_task(play(entrant)) for entrant in entrants]
        await asyncio.sleep(2 * (mean_game + PAIRING_SECONDS))
        for task in playing:
            task.cancel()
    waits = [wait for entrant in entrants for wait in entrant.waits]
    print(f"    arena: {len(waits):,} waits between games, with a median of {statistics.median(waits):.2f} s")
    waits += [time.perf_counter() - one.free_since for one in entrants if one.free_since]
    return [Target(f"the longest wait in seconds for a game in an arena of {count:,}", max(waits), PAIRING_SECONDS)]


async def freezeout(hall: LocalHall, count: int) -> list[Target]:
    organiser, id, entrants = await enter(hall, f"freezeout {FEE} poker holdem 6max fast", count)
    for number, entrant in enumerate(entrants):
        entrant.play_poker(Random(number))
    began, before = time.perf_counter(), hall.seconds()
    await organiser.command(f"start {id}")
    while (await organiser.command(f"standings {id}"))["status"] != "finished":  # noqa: ASYNC110
        await asyncio.sleep(1)
    spent = ", ".join(f"{part} {seconds:.1f}" for part, seconds in (hall.seconds() - before).items())
    print(f"freezeout: over after {time.perf_counter() - began:.0f} s. CPU-seconds: {spent}")
    paid = sum(player["prize"] for player in json.loads(await hall.get(f"/tournaments/{id}.json"))["players"])
    return [Target(f"chips between the fees and the prizes of a freezeout of {count:,}", abs(count * FEE - paid), 0)]


PARTS = {"swiss": (swiss, 1000), "arena": (arena, 2000), "freezeout": (freezeout, 1000)}


async def run(names: list[str], entrants: int | None) -> list[Target]:
    targets = []
    for name in names:
        measure, usual = PARTS[name]
        async with running(*SERVICES) as hall, asyncio.timeout(MOST_SECONDS):
            targets += await measure(hall, entrants or usual)
    return targets


def main(
    part: Annotated[list[str] | None, typer.Option(help=f"Only this one: {', '.join(PARTS)}.")] = None,
    entrants: Annotated[int | None, typer.Option(min=8, help="An even number, in place of 1,000 or 2,000.")] = None,
) -> None:
    if unknown := {*(part or ())} - {*PARTS}:
        raise typer.BadParameter(f"There is no part {min(unknown)!r}. --help lists them.")
    if entrants and entrants % 2:
        raise typer.BadParameter("Ask for an even number of --entrants, so that all have a game.")
    judge(run(part or [*PARTS], entrants))


if __name__ == "__main__":
    typer.run(main)
