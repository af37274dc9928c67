"""How soon a public hall is ready, its certificate included, and its memory with browsers in the lobby.

Run it from the project's root: python -m benchmarks.public
"""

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
PARTS = ("arbiter", "house", "login", "rooms", "web", "up")


def megabytes(hall: CertifiedHall, measure: str) -> Counter[str]:
    """The memory of each of the hall's processes, by `rss` or by `pss`, which divides a shared page among its users."""
    up, sizes = psutil.Process(hall.pid), Counter[str]()
    for process in up, *up.children(recursive=True):
        words = [Path(word).name.removeprefix("deploy.") for word in process.cmdline()]
        part = next((word for word in words if word in (*PARTS, "front", "prosody")), "others")
        sizes[part] += getattr(process.memory_full_info(), measure) / 1e6
    return sizes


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
                print(f"With nobody connected: {megabytes(hall, 'rss').total():.0f} MB resident.")
                visitors = await many(browsers, visit)
                resident, shared_once = megabytes(hall, "rss"), megabytes(hall, "pss")
                assert all(visitor.is_connected for visitor in visitors), "a browser was dropped"
    print("Resident:", ", ".join(f"{part} {size:.0f}" for part, size in resident.most_common()))
    print(f"With shared pages counted once: {shared_once.total():.0f} MB.")
    return [
        Target("seconds until Ready, with the certificate", seconds, MOST_SECONDS),
        Target(f"megabytes resident with {browsers} browsers", resident.total(), MOST_MEGABYTES),
    ]


def main(browsers: Annotated[int, typer.Option(min=1)] = 200) -> None:
    judge(run(browsers))


if __name__ == "__main__":
    typer.run(main)
