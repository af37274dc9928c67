"""How soon a public hall is ready, its certificate included, and its memory with browsers in the lobby.

Run it from the project's root: python -m benchmarks.public
"""

import asyncio
import itertools
import time
from collections import Counter
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

from benchmarks.rig.crowd import many
from benchmarks.rig.report import Target, judge
from tests.lab.certified import LOBBY, PLAY, CertifiedHall, Visitor
from tests.lab.pebble import Pebble

MOST_SECONDS = 10
MOST_MEGABYTES = 500
SETTLE_SECONDS = 6  # The arbiter loads every game once the hall is quiet.
PARTS = ("arbiter", "front", "house", "login", "prosody", "rooms", "up", "web")


def processes(hall: CertifiedHall) -> list[psutil.Process]:
    return [up := psutil.Process(hall.pid), *up.children(recursive=True)]


def megabytes(hall: CertifiedHall) -> Counter[str]:
    """The resident memory of each part. The files that several have mapped, such as Python, are counted once."""
    sizes, files = Counter[str](), Counter[str]()
    for process in processes(hall):
        words = (Path(word).name.removeprefix("deploy.") for word in process.cmdline())
        part = next((word for word in words if word in PARTS), "others")
        for mapping in process.memory_maps():
            sizes[part] += mapping.anonymous / 1e6
            files[mapping.path] = max(files[mapping.path], (mapping.rss - mapping.anonymous) / 1e6)
    return sizes + Counter({"mapped files": files.total()})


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
                print(f"With nobody connected: {megabytes(hall).total():.0f} MB.")
                visitors = await many(browsers, visit)
                await asyncio.sleep(SETTLE_SECONDS)
                resident, summed = megabytes(hall), sum(one.memory_info().rss for one in processes(hall)) / 1e6
                assert all(visitor.is_connected for visitor in visitors), "a browser was dropped"
    print("Resident:", ", ".join(f"{part} {size:.0f}" for part, size in resident.most_common()))
    print(f"The sum of every process's RSS, which counts shared files again for each: {summed:.0f} MB.")
    return [
        Target("seconds until Ready, with the certificate", seconds, MOST_SECONDS),
        Target(f"megabytes resident with {browsers} browsers", resident.total(), MOST_MEGABYTES),
    ]


def main(browsers: Annotated[int, typer.Option(min=1)] = 200) -> None:
    judge(run(browsers))


if __name__ == "__main__":
    typer.run(main)
