"""The house's memory, and how soon it answers a newcomer, while guests keep it as busy as the limits let them.

Run it from the project's root: python -m benchmarks.house
"""

import asyncio
import random
import statistics
import time
from collections import Counter
from contextlib import suppress
from typing import Annotated
from xml.etree.ElementTree import Element

import typer

from benchmarks.rig.crowd import Person, many
from benchmarks.rig.hall import COMPONENTS, HOUSE, LocalHall, running
from benchmarks.rig.light_stream import Refused
from benchmarks.rig.report import Target, judge
from tablehall import load_game
from tablehall.wire.protocol import NS, read_state

MOST_MEGABYTES = 400
MOST_SECONDS = 2
DEAREST = "chess level 8 3 days black"  # The house thinks longest, and moves first.
FLOOD = (DEAREST, DEAREST, "poker limit heads-up", "poker razz")
TRIES = 20  # Games that each guest asks for.


async def flood(guest: Person, games: tuple[str, ...], counts: Counter[str]) -> None:
    """Opens all the games that the hall allows, and from then on answers each of the house's moves at once."""

    def answer(stanza: Element) -> None:
        if (state := read_state(stanza)) and state.my_turn:
            words = next(word for word in load_game(state.game).legal(state.view) if word not in ("fold", "claim"))
            act = f"<act xmlns='{NS}' seq='{state.seq}'>{words}</act>"
            guest.stream.send(f"<iq type='set' id='move' to='{state.jid}'>{act}</iq>")
            counts["moves"] += 1

    guest.stream.receive = answer
    for _ in range(TRIES):
        with suppress(Refused):
            await guest.command(f"play {random.choice(games)}")
            counts["games"] += 1


async def wait_of_a_newcomer(hall: LocalHall) -> float:
    """The seconds from a new guest's `play` to the house's first move."""
    newcomer = await hall.person()
    began = time.perf_counter()
    await newcomer.command(f"play {DEAREST}")
    await newcomer.sees(2)
    return newcomer.updated_at - began


async def run(guests: int, seconds: float) -> list[Target]:
    random.seed(0)
    async with running(*COMPONENTS, HOUSE, limits=True) as hall:
        quiet = statistics.median([await wait_of_a_newcomer(hall) for _ in range(3)])
        crowd, counts = await many(guests, hall.person), Counter[str]()
        await asyncio.gather(*(flood(guest, FLOOD, counts) for guest in crowd))
        waits, sizes, end = [], [], time.monotonic() + seconds
        while time.monotonic() < end:
            waits.append(await wait_of_a_newcomer(hall))
            sizes.append(hall.resident_bytes()[HOUSE] / 1e6)
            await asyncio.sleep(0.5)
    median = statistics.median(waits)
    print(f"{guests} guests got {counts['games']} games against the house, and made {counts['moves']} moves.")
    print(f"{len(waits)} newcomers waited a median of {median:.2f} s: {median / quiet:.2f} times as long as in quiet.")
    return [
        Target("megabytes of the house and its engines", max(sizes), MOST_MEGABYTES),
        Target("seconds of a newcomer's longest wait", max(waits), MOST_SECONDS),
    ]


def main(guests: Annotated[int, typer.Option(min=1)] = 90, seconds: Annotated[float, typer.Option(min=1)] = 30) -> None:
    judge(run(guests, seconds))


if __name__ == "__main__":
    typer.run(main)
