"""What a stored chess move costs in processor time, beside a bare relay and boardgame.io on the same games.

Run it from the project's root: python -m benchmarks.cost
"""

import asyncio
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.rig import boardgame, hall
from benchmarks.rig.chess_games import random_games, recorded_games
from benchmarks.rig.report import Target, cost, judge, shares

TIMES_THE_RELAY = 1.75


async def measure(
    starting: AbstractAsyncContextManager[hall.Hall | boardgame.Server], games: list[list[str]], rounds: int
) -> dict[str, float]:
    """The cheapest of the rounds, which spares Node the time that it takes to compile its hot code."""
    costs = []
    async with starting as server:
        for _ in range(rounds):
            boards = await server.boards(len(games))
            before = server.seconds()
            await asyncio.gather(*(board.play(moves) for board, moves in zip(boards, games, strict=True)))
            costs.append(cost(before, server.seconds(), sum(map(len, games))))
    return min(costs, key=lambda one: sum(one.values()))


async def run(games: list[list[str]], rounds: int, packages: Path, lua: list[str]) -> list[Target]:
    print(f"{len(games)} games at once, of {sum(map(len, games))} moves in all")
    totals = {}
    for name, starting in {
        "hall": hall.running(*hall.SERVICES, lua=lua),
        "relay": hall.running(hall.RELAY, lua=lua),
        "boardgame.io": boardgame.running(packages),
    }.items():
        milliseconds = await measure(starting, games, rounds)
        totals[name] = sum(milliseconds.values())
        print(f"{name:>12}: {shares(milliseconds)}", flush=True)
    return [
        Target("times the relay", totals["hall"] / totals["relay"], TIMES_THE_RELAY),
        Target("times boardgame.io", totals["hall"] / totals["boardgame.io"], 1),
    ]


def main(
    games: Annotated[int, typer.Option(min=10)] = 100,
    rounds: Annotated[int, typer.Option(min=1)] = 3,
    pgn: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Games to play, not random ones.")
    ] = None,
    lua: Annotated[list[str] | None, typer.Option(help="A line that overrides a setting of Prosody's.")] = None,
) -> None:
    moves = recorded_games(games, pgn) if pgn else random_games(games)
    judge(run(moves, rounds, boardgame.install(), lua or []))


if __name__ == "__main__":
    typer.run(main)
