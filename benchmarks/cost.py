"""What a stored chess move costs in processor time, beside a bare relay and boardgame.io on the same games.

Run it from the project's root: python -m benchmarks.cost
"""

import asyncio
from pathlib import Path
from statistics import median
from typing import Annotated, Literal

import typer

from benchmarks.rig import attached, boardgame, hall
from benchmarks.rig.chess_games import random_games, recorded_games
from benchmarks.rig.report import Target, cost, judge, shares
from tests.lab.ejabberd import Ejabberd

REPLIED = "reply='state'"
TARGETS = {
    ("the hall", "the relay"): 1.75,
    ("the hall", "boardgame.io"): 1,
    (REPLIED, "the relay"): 1.5,
    (REPLIED, "boardgame.io"): 1,
}
"""The most that a move may cost, as a multiple of its cost on another server."""
TYPED_TIMES_THE_RELAY = 2


async def measure(server: hall.LocalHall | boardgame.Server, games: list[list[str]], name: str) -> dict[str, float]:
    """Plays the games all at once, and returns each process's milliseconds of processor time for a move."""
    boards = await server.boards(len(games))
    for board in boards if name == REPLIED else ():
        board.is_replied = True
    before = server.seconds()
    await asyncio.gather(*(board.play(moves) for board, moves in zip(boards, games, strict=True)))
    return cost(before, server.seconds(), sum(map(len, games)))


async def run(games: list[list[str]], rounds: int, packages: Path, lua: list[str]) -> list[Target]:
    """Measures the servers in turn in each round, so that a change in the machine's speed affects all alike."""
    print(f"{len(games)} games at once, of {sum(map(len, games))} moves in all")
    async with (
        hall.running(hall.RELAY, lua=lua) as relay,
        hall.running(*hall.SERVICES, lua=lua) as ours,
        boardgame.running(packages) as theirs,
    ):
        servers = {"the relay": relay, "the hall": ours, REPLIED: ours, "boardgame.io": theirs}
        # The first round does not count, which spares Node the time that it takes to compile its hot code.
        costs = [{name: await measure(one, games, name) for name, one in servers.items()} for _ in range(1 + rounds)][
            1:
        ]
    for name in servers:
        parts = {part: median(one[name][part] for one in costs) for part in costs[0][name]}
        print(f"{name:>13}: {shares(parts)}")
    targets = []
    for (name, other), most in TARGETS.items():
        ratios = [sum(one[name].values()) / sum(one[other].values()) for one in costs]
        print(f"{name}, times {other}, by round: {', '.join(f'{ratio:.2f}' for ratio in ratios)}")
        targets.append(Target(f"{name}, times {other}", median(ratios), most))
    return targets


async def measure_typed(server: hall.LocalHall, games: list[list[str]]) -> dict[str, float]:
    """As `measure`, with every move typed in chat."""
    boards = await server.boards(len(games))
    before = server.seconds()
    await asyncio.gather(*(board.type(moves) for board, moves in zip(boards, games, strict=True)))
    return cost(before, server.seconds(), sum(map(len, games)))


async def run_typed(games: list[list[str]], rounds: int, lua: list[str]) -> list[Target]:
    """Measures the relay and the hall in turn in each round."""
    async with hall.running(hall.RELAY, lua=lua) as relay, hall.running(*hall.SERVICES, lua=lua) as ours:
        costs = [(await measure_typed(relay, games), await measure_typed(ours, games)) for _ in range(rounds)]
    for relays, halls in costs:
        print(f"the relay: {shares(relays)}\n the hall: {shares(halls)}")
    ratio = median(sum(halls.values()) / sum(relays.values()) for relays, halls in costs)
    return [Target("typed, times the relay", ratio, TYPED_TIMES_THE_RELAY)]


async def run_on_ejabberd(games: list[list[str]], rounds: int) -> list[Target]:
    """Measures a program's move and a typed one in turn in each round. The first round does not count."""
    async with attached.running(Ejabberd, *hall.SERVICES) as ours:

        async def one_round() -> dict[str, dict[str, float]]:
            programs = await measure(ours, games, "")
            return {"a program's move": programs, "a typed move": await measure_typed(ours, games)}

        await one_round()
        costs = [await one_round() for _ in range(rounds)]
    for name, first in costs[0].items():
        print(f"{name}: {shares({part: median(one[name][part] for one in costs) for part in first})}")
    return []


def main(
    games: Annotated[int, typer.Option(min=10)] = 100,
    rounds: Annotated[int, typer.Option(min=1)] = 7,
    pgn: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Games to play, not random ones.")
    ] = None,
    lua: Annotated[list[str] | None, typer.Option(help="A line that overrides a setting of Prosody's.")] = None,
    typed: Annotated[bool, typer.Option(help="Type the moves in chat, as people do.")] = False,
    server: Annotated[
        Literal["prosody", "ejabberd"], typer.Option(help="On ejabberd only the hall is measured, in both ways.")
    ] = "prosody",
) -> None:
    moves = recorded_games(games, pgn) if pgn else random_games(games)
    if server == "ejabberd":
        judge(run_on_ejabberd(moves, rounds))
    judge(run_typed(moves, rounds, lua or []) if typed else run(moves, rounds, boardgame.install(), lua or []))


if __name__ == "__main__":
    typer.run(main)
