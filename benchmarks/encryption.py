"""What an encrypted move costs, whether that grows with the stored accounts, and how much it slows other games.

Run it from the project's root: python -m benchmarks.encryption
"""

import asyncio
import multiprocessing
import statistics
import sys
import time
from random import Random
from typing import Annotated

import typer

from benchmarks.rig import encrypted_games
from benchmarks.rig.bystanders import GAMES, Bystanders
from benchmarks.rig.chess_games import long_game
from benchmarks.rig.copies import multiply_account
from benchmarks.rig.encrypted_games import SECONDS_A_MOVE, EncryptedGame
from benchmarks.rig.hall import COMPONENTS, LocalHall, running
from benchmarks.rig.report import Target, cost, judge, shares
from deploy.folder import LOOPBACK
from tests.lab.prosody import PASSWORD

MILLISECONDS = 10
FEW, TIMES_THE_FEW = 100, 1.25
TIMES_THE_QUIET = 2
TIMED_GAMES, PLIES_A_ROUND = 10, 10
QUIET_SECONDS, BYSTANDERS_PLIES = 3, 1900


def server(hall: LocalHall) -> encrypted_games.Server:
    return LOOPBACK, hall.ports.clients


def accounts_for(hall: LocalHall, games: int) -> list[str]:
    return [hall.register(f"player{number}", PASSWORD) for number in range(2 * games)]


async def store_accounts(hall: LocalHall, count: int) -> None:
    """Has one member open a session, and copies all that the hall stores of them until there are `count`."""
    model = await encrypted_games.log_in(server(hall), hall.register("model", PASSWORD))
    model.vanish()
    hall.kill(*COMPONENTS)
    rows = multiply_account(hall.database, model.bare, count)
    counts = ", ".join(f"{number:,} {name}" for name, number in rows.items() if number >= count)
    print(f"{hall.database.stat().st_size >> 20:,} MB: {counts}", flush=True)
    await hall.start(*COMPONENTS)
    await hall.settle()


async def play_round(hall: LocalHall, games: list[EncryptedGame]) -> dict[str, float]:
    """Plays on in all the games at once, and returns each process's milliseconds for a move."""

    async def play(game: EncryptedGame) -> None:
        for _ in range(PLIES_A_ROUND):
            await game.move()

    before = hall.seconds()
    await asyncio.gather(*map(play, games))
    return cost(before, hall.seconds(), len(games) * PLIES_A_ROUND)


async def time_moves(accounts: int, rounds: int) -> list[Target]:
    async with running(*COMPONENTS) as small, running(*COMPONENTS) as large:
        halls, games, costs = {small: FEW, large: accounts}, {}, {small: [], large: []}
        for hall, count in halls.items():
            await store_accounts(hall, count)
        for hall in halls:
            players, plies = accounts_for(hall, TIMED_GAMES), 2 + rounds * PLIES_A_ROUND
            games[hall] = await encrypted_games.start_games(server(hall), players, plies)
        for _ in range(rounds):
            for hall, count in halls.items():
                milliseconds = await play_round(hall, games[hall])
                print(f"{count:>9,} accounts: {shares(milliseconds)}", flush=True)
                costs[hall].append(sum(milliseconds.values()))
        for game in games[small] + games[large]:
            game.leave()
    ratio = statistics.median(many / few for few, many in zip(costs[small], costs[large], strict=True))
    return [
        Target(f"ms of CPU a move, with {accounts:,} accounts", statistics.median(costs[large]), MILLISECONDS),
        Target(f"Times that with {FEW}", ratio, TIMES_THE_FEW),
    ]


async def disturb_others(games: int, seconds: float) -> list[Target]:
    context, players, moves = multiprocessing.get_context("spawn"), Bystanders(), long_game(BYSTANDERS_PLIES)
    ours, theirs = context.Pipe()
    async with running(*COMPONENTS) as hall:
        arguments = server(hall), accounts_for(hall, games), theirs
        crowd = context.Process(target=encrypted_games.play_apart, args=arguments, daemon=True)
        crowd.start()
        theirs.close()  # So that reading fails if the crowd dies.
        await asyncio.to_thread(ours.recv)
        boards = await hall.boards(GAMES)
        async with asyncio.TaskGroup() as group:
            others = [group.create_task(players.play(board, moves, Random(n))) for n, board in enumerate(boards)]
            quiet = await players.watch("quiet", hall, QUIET_SECONDS)
            ours.send(seconds)
            busy = await players.watch("encrypted", hall, seconds)
            ended = time.monotonic()
            made, late = await asyncio.to_thread(ours.recv), time.monotonic() - ended
            quiet += await players.watch("quiet", hall, QUIET_SECONDS)
            for game in others:
                game.cancel()
        ours.send(0)
        await asyncio.to_thread(crowd.join)
    print(f"{games} encrypted games made {made / (seconds + late):.1f} moves a second.")
    if crowd.exitcode or late > SECONDS_A_MOVE / 2:
        sys.exit("The encrypted games failed or fell behind their pace, so the figure would not count.")
    ratio = statistics.median(busy) / statistics.median(quiet)
    return [Target(f"Others' median move beside {games} games, times the quiet one", ratio, TIMES_THE_QUIET)]


async def run(accounts: int, rounds: int, games: int, seconds: float) -> list[Target]:
    return [
        *(await time_moves(accounts, rounds) if rounds else ()),
        *(await disturb_others(games, seconds) if games else ()),
    ]


def main(
    accounts: Annotated[int, typer.Option(min=FEW, help="How many the large hall stores.")] = 100_000,
    rounds: Annotated[int, typer.Option(min=0, max=9, help="Of timed moves in each hall. 0 leaves them out.")] = 7,
    games: Annotated[int, typer.Option(min=0, help="Encrypted games beside the others. 0 leaves them out.")] = 200,
    seconds: Annotated[float, typer.Option(min=SECONDS_A_MOVE, max=120, help="How long those games play.")] = 20,
) -> None:
    judge(run(accounts, rounds, games, seconds))


if __name__ == "__main__":
    typer.run(main)
