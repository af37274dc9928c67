"""How soon a public hall is ready, its certificate included, and its memory with browsers connected.

Run it from the project's root: python -m benchmarks.public
"""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import urlsplit

import psutil
import typer

from benchmarks.rig.crowd import many
from benchmarks.rig.report import Target, judge
from components.runtime import worker
from components.runtime.config.settings import load
from components.runtime.xmpp.pictures import picture_url
from tablehall import load_agent
from tablehall.wire import address
from tests.lab.certified import LOBBY, PLAY, CertifiedHall, Visitor
from tests.lab.pebble import Pebble

MOST_SECONDS = 10
MOST_MEGABYTES = 500
SETTLE_SECONDS = 6  # The arbiter loads every game once the hall is quiet.
PARTS = ("arbiter", "front", "prosody", "rooms", "together", "up", "worker_process")
HOUSE_GAMES = ("chess white", "poker", "blocks")


def megabytes(hall: CertifiedHall) -> Counter[str]:
    """The resident memory of each part as `ps` shows it, so a file that several have mapped counts in each."""
    sizes = Counter[str]()
    for process in (up := psutil.Process(hall.pid), *up.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            words = [Path(word).name.rpartition(".")[2] for word in process.cmdline()]
            sizes[next((word for word in words if word in PARTS), "guards")] += process.memory_info().rss / 1e6
    return sizes


def measure(hall: CertifiedHall, when: str) -> float:
    sizes = megabytes(hall)
    print(f"{when}: {sizes.total():.0f} MB;", ", ".join(f"{part} {size:.0f}" for part, size in sizes.most_common()))
    return sizes.total()


async def play_the_house(visitor: Visitor, game: str) -> None:
    """Plays a few turns, and ends the game."""
    await visitor.commands(f"play {game}", PLAY)
    seq = -1
    for _ in range(3):
        state = await visitor.sees(lambda state, seq=seq: state.seq > seq and state.my_turn)
        await visitor.acts(load_agent(state.game, "random").act(state.view), state)
        seq = state.seq
    await visitor.commands("stand" if game == "poker" else "resign", PLAY)


async def look_back(hall: CertifiedHall, visitor: Visitor) -> None:
    """Fetches the page of the visitor's finished game of chess, its picture and its file."""
    table, settings = address.local(visitor.state.jid), load(hall.folder.settings)
    picture = urlsplit(picture_url(settings, table, 1, visitor.state.seq, None)).path
    for path in (f"/archive/games/{table}/1", picture, f"/games/{table}.pgn"):
        await visitor.fetch(path)


async def run(browsers: int) -> list[Target]:
    sources = (str(ip_address("127.0.1.0") + number) for number in itertools.count())

    async def visit() -> Visitor:
        visitor = await hall.visitor(next(sources))
        await visitor.commands("my status", PLAY)
        await visitor.commands("games", PLAY)
        await visitor.joins(LOBBY)
        return visitor

    with TemporaryDirectory() as folder:
        async with Pebble(Path(folder)) as pebble:
            began = time.monotonic()
            async with CertifiedHall(Path(folder), pebble) as hall:
                seconds = time.monotonic() - began
                measure(hall, "With nobody connected")
                visitors = await many(browsers, visit)
                await asyncio.sleep(SETTLE_SECONDS)
                in_lobby = measure(hall, "With all in the lobby")
                await asyncio.gather(*map(play_the_house, visitors, HOUSE_GAMES))
                measure(hall, "After games against the house")
                await look_back(hall, visitors[0])
                measure(hall, "Just after a replay, a picture and a download")
                await asyncio.sleep(worker.IDLE_SECONDS + SETTLE_SECONDS)
                in_use = measure(hall, "Once their worker is due to have ended")
                assert all(visitor.is_connected for visitor in visitors), "a browser was dropped"
    return [
        Target("seconds until Ready, with the certificate", seconds, MOST_SECONDS),
        Target(f"megabytes resident with {browsers} browsers", in_lobby, MOST_MEGABYTES),
        Target("megabytes resident after games and their records", in_use, MOST_MEGABYTES),
    ]


def main(browsers: Annotated[int, typer.Option(min=1)] = 200) -> None:
    judge(run(browsers))


if __name__ == "__main__":
    typer.run(main)
