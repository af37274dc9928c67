"""Whether a million finished games slow the hall: its start, histories and leaderboards, against a thousand.

Run it from the project's root: python -m benchmarks.archive
"""

import asyncio
import sys
from typing import Annotated

import typer

from benchmarks.rig.chess_games import random_games
from benchmarks.rig.copies import multiply
from benchmarks.rig.crowd import Board
from benchmarks.rig.domains import DOMAIN
from benchmarks.rig.hall import SERVICES, LocalHall, running
from benchmarks.rig.report import Target, compare, judge

FEW = 1000
TIMES_AS_LONG = 2
STARTS = 5
TIMES = 100
REGULAR = f"ana@{DOMAIN}"
COMMANDS = {f"history {REGULAR}": "games", "top chess blitz": "players"}
PAGES = (f"/archive/players/{REGULAR}", "/archive/leaders", "/games/0000001.pgn")


async def fill_archive(hall: LocalHall, games: int, plies: int) -> None:
    """Plays one rated game, and copies it in the database until there are `games` of them."""
    players = [await hall.person("ana"), await hall.person("ben")]
    board = await Board(*players).start("chess 5+3 rated")
    await board.play(*random_games(1, plies))
    # Otherwise every copy would be of a table that is in the arbiter's memory, and of players who are online.
    for player in players:
        await player.log_out()
    await restart(hall)
    hall.kill(*SERVICES)
    rows = multiply(hall.database, board.white.state["table"], [player.account for player in players], games)
    counts = ", ".join(f"{count:,} {name}" for name, count in rows.items() if count > 10)
    print(f"{hall.database.stat().st_size >> 20:,} MB: {counts}", flush=True)
    await hall.start(*SERVICES)


async def restart(hall: LocalHall) -> None:
    hall.kill(*SERVICES)
    await hall.start(*SERVICES)


async def run(games: int, plies: int) -> list[Target]:
    async with running(*SERVICES) as small, running(*SERVICES) as large:
        await fill_archive(small, FEW, plies)
        await fill_archive(large, games, plies)
        ratios = {"start-up": await compare("start-up", (small, large), restart, STARTS)}
        await asyncio.gather(small.settle(), large.settle())
        visitors = [await small.person(), await large.person()]
        for words, listed in COMMANDS.items():
            if not all([(await visitor.command(words))[listed] for visitor in visitors]):
                sys.exit(f'"{words}" lists nothing, so the copies are not what the hall reads.')
            ratios[words] = await compare(words, visitors, lambda visitor, words=words: visitor.command(words), TIMES)
        for page in PAGES:
            ratios[page] = await compare(page, (small, large), lambda hall, page=page: hall.get(page), TIMES)
    return [Target(f"{what}, times that with {FEW:,}", ratio, TIMES_AS_LONG) for what, ratio in ratios.items()]


def main(
    games: Annotated[int, typer.Option(min=FEW)] = 1_000_000,
    plies: Annotated[int, typer.Option(min=2, max=200, help="The length of each game.")] = 10,
) -> None:
    judge(run(games, plies))


if __name__ == "__main__":
    typer.run(main)
